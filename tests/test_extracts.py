import json
import re
from dataclasses import replace

import pytest

from semisum.core.documents import Summary
from semisum.core.leaning import points_back
from semisum.formats.documents.plain import from_text
from semisum.formats.documents.records import from_record
from semisum.formats.summaries.extracts import cell_text, extracts
from semisum.formats.summaries.markup import extract_html
from tests.test_exports import cells, written

LEASE = [
    "7.1 Repairs. The tenant <shall>:",
    "(a) keep the roof;",
    "(b) paint the door.",
    "7.2 Notice. The landlord may give notice.",
    "Such notice must be written.",
    "7.3 Term. It lasts a year.",
]


def lease(*indices):
    document = replace(from_text("a", "\n\n".join(LEASE)), pages=[4] * len(LEASE))
    return document, Summary("a", [document.sentence(index) for index in indices])


def contexts(*indices):
    return [extract.context for extract in extracts(lease(*indices)[1].sentences)]


@pytest.mark.parametrize(
    "text",
    [
        "That is why we left.",
        "This\nmeans war.",
        "(b) Any such notice is void.",
        "“These debts come first.”",
        "However, it rained.",
        "Dies gilt auch für Kinder.",
        "因此我们走了。",
    ],
)
def test_openings_that_point_back(text):
    assert points_back(text)


@pytest.mark.parametrize(
    "text",
    [
        "This Agreement shall last.",
        "This license agreement ends.",
        "This paper shows it.",
        "This year was good.",
        "Those who pay may stay.",
        "That the Company shall pay.",
        "It is agreed that we pay.",
        "As a result of rain, we left.",
        "However hard we try, we fail.",
        "Diesel costs more.",
    ],
)
def test_openings_that_stand_alone(text):
    assert not points_back(text)


def test_a_lead_in_is_given_once_though_an_item_has_a_second_sentence():
    document = from_text("a", "You shall:\n\n(a) pay. Late rent bears interest.\n\n(b) repair.")
    shown = extracts(map(document.sentence, (1, 2, 3)))
    assert [extract.context for extract in shown] == ["You shall:", "", ""]


def test_a_sentence_leans_on_the_body_of_its_own_section_and_speaker():
    document = from_record("a", {"sentences": ["Such is life.", "Page 3", "That is why."]})
    footer = replace(document, kinds=["body", "furniture", "body"])
    assert [footer.sentence(i).leans_on for i in range(3)] == [None, None, "Such is life."]
    assert replace(document, speakers=["Al", "Al", "Bo"]).sentence(2).leans_on is None
    clauses = from_text("a", "7.1 Rent. It is due.\n\n7.2 Such notice is void.")
    assert clauses.sentence(1).leans_on is None


def test_context_is_given_once_and_only_where_it_is_missing():
    assert contexts(1, 2, 4) == [LEASE[0], "", LEASE[3]]
    assert contexts(0, 2, 3, 4) == ["", "", "", ""]


def test_a_long_lead_in_keeps_both_ends():
    lead_in = f"The tenant, {'who is named above, ' * 20}shall never:"
    document = from_text("a", f"{lead_in}\n\n(a) smoke.")
    (extract,) = extracts([document.sentence(1)])
    assert re.fullmatch("The tenant, .{60,100} … .{60,100} shall never:", extract.context)


def test_every_format_tells_context_from_the_sentence():
    pair = lease(2, 4)
    assert cell_text(pair[1]) == (
        f"[{LEASE[0]}] {LEASE[2]} (7.1 Repairs · p. 4)\n\n"
        f"[{LEASE[3]}] {LEASE[4]} (7.2 Notice · p. 4)"
    )
    item = f"- *\\[{LEASE[3]}\\]* {LEASE[4]} *(7.2 Notice · p. 4)*\n"
    assert item in written("markdown", pair).decode()
    assert '"context">7.1 Repairs. The tenant &lt;shall&gt;:<' in written("html", pair).decode()
    records = json.loads(written("jsonl", pair))["sentences"]
    for first, second in (records, cells("csv", pair), cells("xlsx", pair)):
        assert (first["section"], first["lead_in"]) == ("7.1 Repairs", LEASE[0])
        assert second["leans_on"] == LEASE[3]
    assert written("text", pair).decode() == f"{LEASE[2]}\n{LEASE[4]}\n"


def test_only_the_sentence_is_linked_and_highlighted():
    (extract,) = extracts(lease(4)[1].sentences)
    markup = extract_html(extract, lambda sentence: f"?a&s={sentence.index}", str.upper)
    assert re.search(r'give notice\.</bdi> <a href="\?a&amp;s=4">.*WRITTEN\.</a> <bdi', markup)


def test_a_document_with_an_empty_summary_is_still_there():
    assert written("text", lease()) == b"(Nothing found)\n"
    for format in ("markdown", "html"):
        assert b"Nothing found" in written(format, lease())
    for format in ("csv", "xlsx"):
        (row,) = cells(format, lease())
        assert [cell for cell in row.values() if cell] == ["a"]
