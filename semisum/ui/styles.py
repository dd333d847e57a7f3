"""A line has the same colour and dashes in every chart that names it."""

from typing import Any

# Okabe and Ito's colours, which colour-blind readers can tell apart. The dashes differ too.
BLUE = "#2b86c5"
ORANGE = "#e69f00"
GREEN = "#009e73"
GREY = "#8c8c8c"
RED = "#d55e00"
PINK = "#cc79a7"
SKY = "#56b4e9"

_STYLES = {
    "Two-view CEM": (BLUE, "solid"),
    "Logistic CEM": (RED, "solid"),
    "Generative CEM": (PINK, "longdash"),
    "Logistic": (ORANGE, "dash"),
    "Naive Bayes": (SKY, "longdashdot"),
    "Similarity": (ORANGE, "dot"),
    "Without unlabeled text": (ORANGE, "dash"),
    "Lead": (GREEN, "dashdot"),
    "Random": (GREY, "dot"),
    "Suggested sentences": (BLUE, "solid"),
    "Random sentences": (RED, "dash"),
    "Whole documents": (PINK, "dashdot"),
}


def style(name: str) -> dict[str, Any]:
    """The other methods are never drawn beside each other, and share one style."""
    colour, dash = _STYLES.get(name, (SKY, "solid"))
    return {"color": colour, "dash": dash, "width": 3 if dash == "solid" else 2}
