"""Projects that the app fills when they are first opened."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from semisum import home, readers
from semisum.documents import Document
from semisum.readers.records import from_record


class Demo(NamedTuple):
    title: str
    about: str  # Markdown
    documents: Callable[[], Iterator[Document]]


def sample_documents() -> Iterator[Document]:
    folder = home.bundled("sample_docs")
    extracts = tomllib.loads((folder / "references.toml").read_text(encoding="utf-8"))
    for document in readers.sort_out(readers.read_paths([folder]))[0]:
        extract = extracts.get(document.id, [])
        yield replace(document, reference=[int(text in extract) for text in document.texts()])


def aclsum_papers(aspect: str) -> Iterator[Document]:
    from aclsum import ACLSum

    sections = ["introduction", "conclusion"]  # the abstract is itself a summary
    for split in ("train", "val", "test"):
        for paper in ACLSum(split):
            record = {
                "title": paper.title,
                "sentences": paper.get_all_sentences(sections),
                "paragraphs": [name for name in sections for _ in paper.sentences[name]],
                "labels": paper.get_all_highlights(aspect, sections),
                "summaries": [paper.summaries[aspect]],
            }
            yield from_record(paper.id, record)


def _aclsum(aspect: str, wanted: str) -> Demo:
    about = (
        f"Say yes to sentences about **{wanted}**. 250 papers from ACLSum (MIT licence), labeled "
        "by people: Takeshita, Green, Reinig, Eckert and Ponzetto, NAACL 2024."
    )
    return Demo(f"ACLSum {aspect}", about, partial(aclsum_papers, aspect))


FIRST_DEMO = "sample-docs"
DEMOS = {
    FIRST_DEMO: Demo(
        "Everyday documents",
        "Say yes to what a busy reader would want to know. These documents are fictional, "
        "model-written and model-labelled: their scores are no evidence of quality.",
        sample_documents,
    ),
    "aclsum-challenge": _aclsum("challenge", "the problem that a paper takes on"),
    "aclsum-approach": _aclsum("approach", "how a paper solves its problem"),
    "aclsum-outcome": _aclsum("outcome", "a paper's results"),
}
