class SemisumError(Exception):
    """A problem that the user can fix. Its message is one line that names the cause."""


class StorageError(SemisumError):
    """The project's file could not be read or written. The same request may work later."""
