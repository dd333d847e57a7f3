"""What the words of a heading or a caption say about the text that goes with it."""

import re

_NUMBERED = r"(?:[\dIVX]{1,5}\.? ?)?"
_REFERENCES = re.compile(
    rf"{_NUMBERED}(?:references?(?: and notes| cited| list)?|bibliography|"
    r"(?:works|literature) cited|literatur(?:verzeichnis)?"
    r"|quellen(?:verzeichnis)?|références(?: bibliographiques)?"
    r"|bibliogra(?:phie|f[ií][ae])|refer[eê]ncias(?: bibliográficas)?|referenties|referenser"
    r"|(?:список )?литератур[аы]|参考文献|참고 ?문헌|المراجع):?",
    re.IGNORECASE,
)
_CONTENTS = re.compile(
    r"(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|sommaire|[ií]ndice"
    r"|inhoud(?:sopgave)?|содержание|目录|目次",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"{_NUMBERED}(?:abstract|introduction|summary|zusammenfassung|einleitung|résumé|resumen)\b.?",
    re.IGNORECASE,
)
# What a file is stamped with, above its title.
_STAMP = re.compile(
    r"\W*(?:(?:exhibit|ex|annex|appendix|attachment|schedule)\b[\s.:-]*+(?:no\. ?)?"
    r"(?:[\w.()“”-]{1,12}(?: \(?\w{1,3}\)?)?)?"
    r"|(?:execution|conformed|redacted|final|confidential) (?:copy|version)"
    r"|confidential(?: treatment .*)?|draft|logo|arxiv:.*)\W*",
    re.IGNORECASE,
)
_FIGURE = r"fig(?:ure|ura|\.)?|abb(?:ildung|\.)|chart|plate|рис(?:унок|\.)|图|図"
_TABLE = r"tab(?:le|elle|leau|la|ela|\.)|algorithm|listing|таблица|表"
CAPTION = re.compile(
    rf"(?i:(?P<figure>{_FIGURE})|{_TABLE}) ?(?:[A-Z]?\.?\d+(?:[.-]\d+)*+[a-z]?|[IVX]+)"
    r"(?: ?[:|–—：]|\.(?= |$)|$| (?![a-z(]))"
)


def is_of_references(heading: str) -> bool:
    return _REFERENCES.fullmatch(heading) is not None


def is_caption(paragraph: str) -> bool:
    """By its words alone, and so only with a sign after its number."""
    label = CAPTION.match(paragraph)
    return label is not None and not label[0].endswith(" ")


def is_of_contents(heading: str) -> bool:
    return _CONTENTS.fullmatch(heading) is not None


def opens_the_body(heading: str) -> bool:
    return _OPENING.fullmatch(heading) is not None


def can_be_title(heading: str) -> bool:
    is_part = is_of_contents(heading) or opens_the_body(heading) or heading[:2] in ("1 ", "1.")
    return not is_part and not is_stamp(heading)


def is_stamp(text: str) -> bool:
    return _STAMP.fullmatch(text) is not None
