class SemisumError(Exception):
    """A problem that the user can fix. Its message is one line that names the cause."""


class StorageError(SemisumError):
    """The project's file could not be read or written. The same request may work later."""


class EncoderError(SemisumError):
    """The sentence encoder could not be fetched or loaded."""


class SemisumWarning(UserWarning):
    """The work was done, but not as well as it could be. Its message is one line that says why."""
