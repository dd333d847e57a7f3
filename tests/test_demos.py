import tomllib

from aclsum import ACLSum

from semisum.project import demos, home


def test_every_sample_has_its_whole_reference_extract():
    documents = list(demos.sample_documents())
    extracts = tomllib.loads((home.bundled("sample_docs") / "references.toml").read_text("utf-8"))
    assert len(documents) >= 36
    for document in documents:
        assert 15 <= len(document) <= 40 and document.title
        assert sum(document.reference) == len(extracts[document.id])
    assert sum(document.reference[0] for document in documents) < len(documents) / 2


def test_aclsum_comes_without_its_abstracts(papers):
    paper = ACLSum("train")[0]
    assert len(papers.corpus.documents) == 250
    expected = paper.sentences["introduction"] + paper.sentences["conclusion"]
    assert papers.corpus[paper.id].texts() == expected
