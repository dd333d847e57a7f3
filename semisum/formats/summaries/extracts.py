"""A summary's sentences, each with what a reader needs to understand it and to find it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from semisum.core.documents import Sentence, Summary
from semisum.formats.summaries.parts import one_line, whereabouts

# In characters: about three lines of a table's cell, and one.
_LONGEST_CONTEXT = 200
_LONGEST_SECTION = 80


class Extract(NamedTuple):
    sentence: Sentence
    context: str  # the document's words that lead up to it, or ""
    place: str  # such as "7.1 Repairs · p. 4", or ""


class Run(NamedTuple):
    """A stretch of plain text."""

    text: str
    is_faint: bool = False  # it only accompanies the sentences


def extracts(sentences: Iterable[Sentence]) -> Iterator[Extract]:
    """Of one summary. Context that the reader has just seen is not given again."""
    quoted: set[tuple[str | None, str | None]] = set()
    latest_list = None
    previous = None
    for sentence in sentences:
        lead_in = sentence.lead_in
        leans_on = sentence.leans_on
        own_list = sentence.section, lead_in
        if own_list in quoted or own_list == latest_list:
            lead_in = None
        if leans_on == sentence.lead_in or (previous and leans_on == previous.text):
            leans_on = None
        context = [_shortened(text, _LONGEST_CONTEXT) for text in (lead_in, leans_on) if text]
        yield Extract(sentence, " … ".join(context), _place(sentence))
        quoted.add((sentence.section, sentence.text))
        if sentence.lead_in:
            latest_list = own_list
        previous = sentence


def cell_text(summary: Summary) -> str:
    """A paragraph for each sentence, as "[context] sentence (place)"."""
    return "".join(run.text for run in cell_runs(summary))


def cell_runs(summary: Summary) -> Iterator[Run]:
    for number, extract in enumerate(extracts(summary.sentences)):
        if number:
            yield Run("\n\n")
        if extract.context:
            yield Run(f"[{extract.context}] ", is_faint=True)
        yield Run(one_line(extract.sentence.text))
        if extract.place:
            yield Run(f" ({extract.place})", is_faint=True)


def _place(sentence: Sentence) -> str:
    section = _shortened(sentence.section or "", _LONGEST_SECTION)
    return " · ".join(filter(None, (section, whereabouts(sentence))))


def _shortened(text: str, longest: int) -> str:
    """The middle goes, since the start names the subject and the end leads on."""
    text = one_line(text)
    if len(text) <= longest:
        return text
    start = text[: longest // 2].rsplit(" ", 1)[0]
    end = text[-longest // 2 :].split(" ", 1)[-1]
    return f"{start} … {end}"
