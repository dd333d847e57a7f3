"""Files and tables have one column for who answered. It also tells checks and settlements."""

from semisum.core.labels import SETTLED, Kind, Voter

_SETTLED = "(settled)"
_PREFIXES = {Kind.CHECK: "(check) ", Kind.SPOT: "(spot check) "}  # before the annotator's name


def name_of(voter: Voter) -> str:
    if voter.kind is Kind.SETTLEMENT:
        return _SETTLED
    return _PREFIXES.get(voter.kind, "") + voter.annotator


def voter_named(name: str) -> Voter:
    if name == _SETTLED:
        return SETTLED
    for kind, prefix in _PREFIXES.items():
        if name.startswith(prefix):
            return Voter(kind, name.removeprefix(prefix))
    return Voter(Kind.LABEL, name)


def is_reserved(name: str) -> bool:
    """Whether a person of this name would be taken for a check or a settlement in a file."""
    return voter_named(name).kind is not Kind.LABEL
