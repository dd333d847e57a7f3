"""Which stops end a sentence, where sentencex does not know."""

import re
from itertools import groupby

import regex

from semisum.core.outline import CAPITALIZED_WORDS, CLAUSE_NUMBER
from semisum.text.raised import RAISED

_CITED = (
    rf"[{RAISED}]++|(?:\[(?:\d{{1,3}}(?:[,–-] ?\d{{1,3}})*+|[a-z]|note \d+|citation needed)\])++"
)
_CITATION = re.compile(rf"[.!?][\"”’')]?+(?:{_CITED})(?=\s)")
_OMISSION = regex.compile(r"\[[.…* ]{1,20}\]|\((?:\.\.\.|…)\)")
_GREEK_QUESTION = regex.compile(r"[\u0370-\u03ff][;\u037e](?=\s)")
# Ordinary words that sentencex takes for abbreviations. Each line is a language's.
_WORDS = """May may me no miss art arc ark fed ill ore ok OK ID pH mm cm km kg
    mich mag Art
    bien mar auto mono extra contra entre sobre nos di
    vol sec
    te so sa fa va su ha sia mai sai fai via ama usa nato file ali grano dea ira nodo laser fasi
    dat bel hand pas best ver top pers pan hert mand
    муж"""
# Looking back from the stop is quick, but each look has one length.
_AFTER_A_WORD = "|".join(
    rf"(?<=[\w,][ -](?:{'|'.join(words)})\.)"
    for _, words in groupby(sorted(_WORDS.split(), key=len), len)
)
_MISSED_STOP = re.compile(
    rf"""\.(?:{_AFTER_A_WORD})(?=["”’»)]? ++["“‘«(¿¡]?[A-ZÀ-ÞА-Я][a-zß-ÿа-я])"""
)
_CLOSING = re.compile(
    rf"""(?:["“”«»‹›‘’')\]]{{1,9}}+(?![^\W{RAISED}])|[”’」』）]| [»”](?!\S)){{1,9}}+"""
)
_MARKS_AFTER = re.compile(rf"(?:{_CITED})(?=\s)")
_GOES_ON = re.compile(r"\s*+(?:[a-zà-öø-ÿа-я,;，、،]|と(?!ても|ころ)|って)")
# Within a short quotation that the sentence goes on after: 「閉める。必要だ」と述べた。
_REPORTED = re.compile(r"[^「『」』]{1,80}[」』](?:と(?!ても|ころ)|って|[のをがはにで])")
# A number, an initial or a heading stays with the text after it: "12.1 Governing Law. This..."
_COUNTER = rf"(?:{CLAUSE_NUMBER}|\(\w{{1,4}}\)\.?|(?:[a-z]|[ivx]{{2,5}})\.)"
_LABEL = re.compile(rf"\s{{0,80}}+(?:[A-Z]\.|{_COUNTER}(?P<heading> ?{CAPITALIZED_WORDS}\.)?)")
_ITEM = re.compile(rf"\s+(?:{CLAUSE_NUMBER}) ")
# Just before a place: what sentencex misses, above all where a text is too short to tell its
# language.
_ABBREVIATION = re.compile(
    r"(?<=\b[ء-ي]\.)|(?<=\b[A-Z]\. [A-Z]\.)"  # initials
    r"|(?<=डॉ\.)|(?<=(?:प्रो|श्री)\.)|(?<=\bM[sx]\.)"  # titles
    r"|(?<=\b[a-zа-я]\.[a-zа-я]{2}\.)(?= [a-zа-я])"  # the likes of "t.ex."
    r"|(?<=\bet al\.)(?= [\[(\da-z])|(?<=\b(?:in|ex)cl\.)|(?<=\bapprox\.)"
    r"|(?<=(?i:[ap]\.m\.))(?= (?:\(|[A-Z]{3}\b|\w+day\b|(?:[A-Z]\w+ ){1,3}[Tt]ime\b))"
)
# German writes "the third" as "3.", and every noun after it with a capital.
_GERMAN_ORDINAL = re.compile(
    r"\b(?i:[ai]m|vom|zu[mr]|beim|ins|ab|seit|bis|de[mnrs]|die|das|jede[mnrs]?|(?:sein|ihr)e?[mnrs]?)"
    r" \d{1,3}\.$|\b\d\d?\. (?:und|bis|oder) \d\d?\.$"
)
_GERMAN_MONTH = re.compile(r" (?:Jan|Feb|März|Apr|Mai\b|Ju[nl]i|Aug|Sep|Okt|Nov|Dez|Jahrh)")
_GERMAN_AMOUNT = re.compile(r"(?:Mio|Mrd|Tsd)\. (?:Euro|Dollar|Franken|[A-Z]{3}\b|[€$])")
# A short word that a citation may go on after: "Fed. R. Civ. P. 12", "Cir. 2007", "Id. at 5".
_SHORT_WORD = re.compile(r"\b(?:[A-Z][A-Za-z’']{0,6}|v|\d+d)\.$")
_CITATION_GOES_ON = re.compile(
    r"(?: (?:[§¶]+|at|v\.|Code|Law|Act|[A-Z][A-Za-z’'.]{0,12}\.)){0,6} [§¶(]*\d"
)
_AROUND = 40  # characters in which a stop is judged


def with_plain_spaces(paragraph: str) -> str:
    """Careful writers put a no-break space into "6. Mai", and wrapping puts a line end there."""
    return paragraph.replace("\xa0", " ").replace("\u202f", " ").replace("\n", " ")


def plain(paragraph: str) -> str:
    """As long as it was, without citation marks, which hide a stop, or "[...]", which is none."""
    paragraph = _OMISSION.sub(lambda mark: "x" * len(mark[0]), paragraph)
    paragraph = _CITATION.sub(lambda stop: stop[0][0].ljust(len(stop[0])), paragraph)
    paragraph = _MISSED_STOP.sub("!", paragraph)  # which no abbreviation ends in
    if paragraph.isascii():
        return paragraph
    return str(_GREEK_QUESTION.sub(lambda end: f"{end[0][0]}?", paragraph))


def sentence_end(paragraph: str, start: int, stop: int, language: str) -> int | None:
    """Where the sentence ends that has a stop just before this place; None if it goes on."""
    closing = _CLOSING.match(paragraph, stop)
    end = closing.end() if closing else stop
    if closing and _GOES_ON.match(paragraph, end):  # "Why?" she asked.
        return None
    if marks := _MARKS_AFTER.match(paragraph, end):
        return marks.end()
    if label := _LABEL.fullmatch(paragraph, start, end):
        return end if label["heading"] and _ITEM.match(paragraph, end) else None
    if _ABBREVIATION.match(paragraph, end):
        return None
    if paragraph[stop - 1] == "。" and _REPORTED.match(paragraph, stop):
        return None
    if language == "de" and _is_german_abbreviation(paragraph, end):
        return None
    if language == "en" and _is_in_a_legal_citation(paragraph, end):
        return None
    return end


def _is_german_abbreviation(paragraph: str, end: int) -> bool:
    is_date = paragraph[end - 2 : end - 1].isdigit() and _GERMAN_MONTH.match(paragraph, end)
    is_ordinal = _GERMAN_ORDINAL.search(paragraph, max(0, end - _AROUND), end)
    return bool(is_date or is_ordinal or _GERMAN_AMOUNT.match(paragraph, max(0, end - 4)))


def _is_in_a_legal_citation(paragraph: str, end: int) -> bool:
    """nupunkt knows their abbreviations. It is asked last, as it takes plain words for such."""
    if not _CITATION_GOES_ON.match(paragraph, end):
        return False
    word = _SHORT_WORD.search(paragraph, max(0, end - _AROUND), end)
    if not word:
        return False
    import nupunkt  # slow to import

    (_, first_end), *_ = nupunkt.sent_spans(word[0] + paragraph[end : end + _AROUND])
    return first_end > len(word[0]) + 1
