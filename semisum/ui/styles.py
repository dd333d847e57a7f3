"""A line has the same name, colour and dashes in every chart."""

from typing import Any, NamedTuple, Self

from semisum.learning.methods import DEFAULT_METHOD, find

# Okabe and Ito's colours, which colour-blind readers can tell apart. The dashes differ too.
BLUE = "#2b86c5"
ORANGE = "#e69f00"
GREEN = "#009e73"
GREY = "#8c8c8c"
RED = "#d55e00"
PINK = "#cc79a7"
SKY = "#56b4e9"


class Look(NamedTuple):
    name: str
    colour: str
    dash: str = "solid"

    @property
    def line(self) -> dict[str, Any]:
        return {"color": self.colour, "dash": self.dash, "width": 3 if self.dash == "solid" else 2}

    def without_cem(self, name: str) -> Self:
        """Lines that differ only in unlabeled text have one colour."""
        return self._replace(name=name, dash="dash")


LEAD = Look("Lead", GREEN, "dashdot")
RANDOM = Look("Random", GREY, "dot")
_METHODS = {
    DEFAULT_METHOD: (BLUE, "solid"),
    "logistic-cem": (RED, "solid"),
    "generative-cem": (PINK, "solid"),
    "naive-bayes": (SKY, "longdashdot"),
    "similarity": (ORANGE, "longdash"),
    "lead": (LEAD.colour, LEAD.dash),
    "random": (RANDOM.colour, RANDOM.dash),
}


def look_of(method: str) -> Look:
    """The other methods are never drawn beside each other, and share one style."""
    return Look(find(method).title, *_METHODS.get(method, (SKY, "solid")))
