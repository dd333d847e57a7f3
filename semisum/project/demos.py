"""Projects that the app fills when they are first opened."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import NamedTuple

from semisum.core.documents import Document
from semisum.core.labels import IN, OUT
from semisum.formats.documents import read_paths, sort_out
from semisum.formats.documents.records import from_record
from semisum.project import home
from semisum.project.file import ProjectFile
from semisum.project.settings import ASPECT, DESCRIPTION


class Demo(NamedTuple):
    title: str
    task: str  # Markdown
    credit: str
    documents: Callable[[], Iterator[Document]]
    aspects: Mapping[str, str] = {}  # a question for each, with its description

    @property
    def about(self) -> str:
        return f"{self.task} {self.credit}"

    def fill(self, file: ProjectFile) -> None:
        """The documents come last, so that a project which has any is complete."""
        for aspect, description in self.aspects.items():
            key = file.question(aspect.capitalize(), instead_of_untouched=True)
            file.set(DESCRIPTION, description, key)
            file.set(ASPECT, aspect, key)
        file.add(self.documents())


def sample_documents() -> Iterator[Document]:
    folder = home.bundled("sample_docs")
    extracts = tomllib.loads((folder / "references.toml").read_text(encoding="utf-8"))
    documents, _ = sort_out(read_paths([folder]))
    for document in documents:
        extract = extracts.get(document.id, [])
        yield replace(
            document, reference=[IN if text in extract else OUT for text in document.texts()]
        )


def aclsum_papers(*aspects: str) -> Iterator[Document]:
    """A sentence is in the reference if people chose it for any of these aspects."""
    from aclsum import ACLSum

    sections = ["introduction", "conclusion"]  # the abstract is itself a summary
    for split in ("train", "val", "test"):
        for paper in ACLSum(split):
            marks = [paper.get_all_highlights(aspect, sections) for aspect in aspects]
            record = {
                "title": paper.title,
                "sentences": paper.get_all_sentences(sections),
                "paragraphs": [name for name in sections for _ in paper.sentences[name]],
                "labels": list(map(max, zip(*marks, strict=True))),
                "summaries": [" ".join(paper.summaries[aspect] for aspect in aspects)],
            }
            chosen_for = [list(compress(aspects, marked)) for marked in zip(*marks, strict=True)]
            yield replace(from_record(paper.id, record), aspects=chosen_for)


ACLSUM_CREDIT = (
    "250 papers from ACLSum (MIT licence), labeled by people: Takeshita, Green, Reinig, Eckert and "
    "Ponzetto, NAACL 2024."
)


ACLSUM = "aclsum"
_ASPECTS = {
    "challenge": "the problem that a paper takes on",
    "approach": "how a paper solves its problem",
    "outcome": "a paper's results",
}
FIRST_DEMO = "sample-docs"
DEMOS = {
    FIRST_DEMO: Demo(
        "Everyday documents",
        "Say yes to what a busy reader would want to know.",
        "These documents are fictional, model-written and model-labelled: their scores are no "
        "evidence of quality.",
        sample_documents,
    ),
    ACLSUM: Demo(
        "ACLSum",
        "Say yes to the sentences that answer the question.",
        ACLSUM_CREDIT,
        partial(aclsum_papers, *_ASPECTS),
        _ASPECTS,
    ),
}
# Each of these names stands for one of ACLSum's questions.
ACLSUM_ASPECTS = {f"{ACLSUM}-{aspect}": aspect for aspect in _ASPECTS}
# What can be compared on without a project. The first is the Compare page's own.
CORPORA = {
    ACLSUM: DEMOS[ACLSUM],
    **DEMOS,
    **{
        name: Demo(f"ACLSum {aspect}", "", ACLSUM_CREDIT, partial(aclsum_papers, aspect))
        for name, aspect in ACLSUM_ASPECTS.items()
    },
}
