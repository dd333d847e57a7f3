"""Files and tables have one column for who answered. It also tells checks and settlements."""

from semisum.core.labels import SETTLED, Kind, Voter

_SETTLED = "(settled)"
_CHECK = "(check) "  # before the annotator's name


def name_of(voter: Voter) -> str:
    if voter.kind is Kind.SETTLEMENT:
        return _SETTLED
    if voter.kind is Kind.CHECK:
        return _CHECK + voter.annotator
    return voter.annotator


def voter_named(name: str) -> Voter:
    if name == _SETTLED:
        return SETTLED
    if name.startswith(_CHECK):
        return Voter(Kind.CHECK, name.removeprefix(_CHECK))
    return Voter(Kind.LABEL, name)


def is_reserved(name: str) -> bool:
    """Whether a person of this name would be taken for a check or a settlement in a file."""
    return voter_named(name).kind is not Kind.LABEL
