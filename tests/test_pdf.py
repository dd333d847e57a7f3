import random
import textwrap

import pytest

from semisum.formats.documents import cores, read_paths, sort_out
from tests.files import SCAN, at, one, pdf, sentences, texts

LEFT = (
    "The council met in the old library to hear the report on the state of the sea wall after the "
    "storms of the past winter, and the members agreed that it must be mended."
)
RIGHT = (
    "The harbour master said that the fishing boats could use the north quay while the work goes "
    "on through the summer months, as they did in the year of the flood."
)


def column(x, text, top=700, width=45, size=10):
    lines = textwrap.wrap(text, width)
    return [at(x, top - 1.2 * size * n, line, size) for n, line in enumerate(lines)]


def read(*pages):
    return one("a.pdf", pdf(*pages))


@pytest.mark.parametrize("seed", range(8))
def test_columns_are_in_reading_order_however_they_were_drawn(seed):
    lines = [at(150, 740, "A report on the harbour and the sea wall", 18)]
    lines += column(72, LEFT) + column(320, RIGHT)
    random.Random(seed).shuffle(lines)
    document = read(lines)
    assert (document.title, document.texts()) == (
        "A report on the harbour and the sea wall",
        [LEFT, RIGHT],
    )


def test_columns_that_one_command_draws_row_by_row():
    rows = zip(*(textwrap.wrap(" ".join([t] * 3), 40) for t in (LEFT, LEFT)), strict=True)
    lines = [
        f"BT /Courier 10 Tf 40 {700 - 12 * n} Td [({a}) {-600 * (46 - len(a))} ({b})] TJ ET\n"
        for n, (a, b) in enumerate(rows)
    ]
    assert read(lines).texts() == [LEFT] * 6


def test_a_sentence_is_whole_across_a_table_and_a_footer():
    start, rest = LEFT.replace("wall after", "wall|after").split("|")
    table = [at(72, 700, "Table 1: What it costs.", 9)]
    table += [at(x, y, cell, 9) for y in (680, 668) for x, cell in ((72, "Roof"), (200, str(y)))]
    first = [*column(72, f"{RIGHT} {start}", top=160), at(300, 40, "1")]
    document = read(first, [*table, *column(72, rest, top=630), at(300, 40, "2")])
    assert texts(document) == [RIGHT, LEFT]
    assert texts(document, "table") == ["Roof | 680", "Roof | 668"]
    assert texts(document, "caption") == ["Table 1: What it costs."]
    assert texts(document, "furniture") == ["1", "2"]


def test_a_line_that_ends_early_in_mid_sentence_goes_on():
    rest = "Northern Ferries, who run the boats."
    lines = [RIGHT[:76], "The money for all of this work is owed to", rest]
    document = read([at(72, 700 - 12 * n, line, 10) for n, line in enumerate(lines)])
    assert document.texts()[-1].endswith(f"owed to {rest}")


def test_a_word_in_two_fonts_that_a_line_end_breaks():
    def mixed(y, before, initial, rest):
        parts = zip(("", "-Bold", ""), (before, initial, rest), strict=True)
        return f"BT 72 {y} Td {' '.join(f'/Helvetica{f} 10 Tf ({t}) Tj' for f, t in parts)} ET\n"

    first = "The council met in the old library and agreed on the "
    document = read([mixed(700, first, "S", "ea-"), mixed(688, "", "W", "all plan for the town.")])
    assert document.texts() == [f"{first}Sea-Wall plan for the town."]


def test_a_clause_with_a_typed_underline_is_body():
    lines = ["9.1 Law. This agreement and any action that", "-" * 12, "comes of it are under ours."]
    document = read([at(72, 700 - 12 * n, line) for n, line in enumerate(lines)])
    assert texts(document) == [" ".join(lines)]


def test_a_sentence_in_capitals_is_whole_across_ragged_lines_and_pages():
    lines = [
        "NEITHER PARTY WILL BE LIABLE TO THE OTHER FOR",
        "ANY LOSS OF ANY KIND THAT ARISES FROM OR UNDER",
        "SECTIONS 4(c) [REPAIRS] AND (d) OR FROM ANY OF THE DUTIES THAT ARE SET OUT IN THEM",
        "OR FOR ANY LOST PROFITS",
    ]
    rest = "OR GOODWILL, EVEN IF IT HAS BEEN TOLD THAT SUCH A LOSS COULD COME ABOUT."
    first = [*column(72, LEFT), *(at(72, 200 - 12 * n, line) for n, line in enumerate(lines))]
    assert texts(read(first, [at(72, 700, rest)])) == [LEFT, " ".join([*lines, rest])]


def test_a_sentence_is_not_spliced_over_a_row_in_its_own_column():
    start = column(72, LEFT.removesuffix(" mended."))
    row = [at(72, 640, "Roof"), at(250, 640, "40")]
    assert texts(read([*start, *row, *column(72, RIGHT, top=610)]))[-1] == RIGHT


def test_a_papers_parts():
    page = [
        "q 0 1 -1 0 40 300 cm " + at(0, 0, "arXiv:1234.56789v1 [cs.DB] 2 Mar 2017", 20) + "Q\n",
        at(72, 740, "Sea Walls in Winter", 16),
        at(72, 720, "A. Example, B. Sample"),
        at(72, 690, "Abstract", 12),
        *column(72, LEFT, top=670, width=90),
        *(at(100, y, label, 7) for y, label in ((620, "0.2"), (600, "0.1"), (580, "0 5 10"))),
        at(72, 560, "Figure 1: Waves.", 9),
        *column(72, RIGHT, top=530, width=90),
        at(72, 490, "References", 12),
        at(72, 470, "Example, A. Hedges and wind. In Proc. Fields, pages 1-9, 2020.", 9),
    ]
    document = read(page)
    assert document.title == "Sea Walls in Winter"
    assert [(s.text, s.section) for s in sentences(document)] == [
        (LEFT, "Abstract"),
        (RIGHT, "Abstract"),
    ]
    assert texts(document, "front") == ["A. Example, B. Sample"]
    assert texts(document, "caption") == ["0.2 0.1 0 5 10", "Figure 1: Waves."]
    assert len(texts(document, "reference")) == len(texts(document, "furniture")) == 1


def test_line_numbers_stay_out_of_the_sentences():
    lines = column(90, f"{LEFT} {RIGHT}")
    numbers = [at(60, 700 - 12 * n, str(n + 1)) for n in range(len(lines))]
    document = read([each for pair in zip(numbers, lines, strict=True) for each in pair])
    assert (texts(document), texts(document, "furniture")) == ([LEFT, RIGHT], ["1 2 3 4 5 6 7 8"])


@pytest.mark.parametrize(("heading", "title"), [("SALE AGREEMENT", "SALE AGREEMENT"), ("", "")])
def test_an_exhibits_number_is_no_title(heading, title):
    page = [at(400, 750, "EXHIBIT B", 14), at(250, 725, heading, 10, "Helvetica-Bold")]
    assert read(page + column(72, LEFT)).title == title


def test_a_lettered_name_above_prose_is_its_heading():
    page = [*column(72, LEFT), at(72, 640, "b. Duty to Pay for Repairs"), *column(72, RIGHT, 610)]
    assert [s.section for s in sentences(read(page))] == [None, "b. Duty to Pay for Repairs"]


def test_an_accent_joins_the_letter_under_it():
    assert (
        read([at(72, 700, r"It is na\310\365ve of the caf\302e.")]).text
        == "It is naïve of the café."
    )


def test_a_superscript():
    line = "BT /Helvetica 10 Tf 72 700 Td (It holds 2) Tj /Helvetica 7 Tf 4 Ts (34) Tj"
    assert (
        read([f"{line} /Helvetica 10 Tf 0 Ts ( tablets.) Tj ET\n"]).text == "It holds 2³⁴ tablets."
    )


def test_a_hyphen_stays_only_if_it_belongs():
    lines = [
        "The team made a long list and then an end-",
        "to-end test of the pumps, to show the inspec-",
        "tion board that both the short- and the long-",
        "term plans are on the page at http://www.",
        "example.org/plans for everyone to read.",
    ]
    (sentence,) = read([at(72, 700 - 12 * n, line) for n, line in enumerate(lines)]).texts()
    assert all(w in sentence for w in ("end-to-end", "inspection", "long-term", "www.example.org"))
    assert all(w in one("pdf-real-hyphens.pdf").text for w in ("year-end", "third-party"))


@pytest.mark.parametrize(
    "secret",
    [
        at(72, 600, "The lowest price is nine.", state="1 g"),
        at(72, 600, "The lowest price is nine.", state="3 Tr"),
        at(72, 600, "The lowest price is nine, so do not tell the buyer about it.", size=0.8),
        at(700, 600, "The lowest price is nine."),
        at(72, 600, "The lowest price is nine.") + "70 595 200 16 re f\n",
        at(72, 600, "The lowest price is nine.") + "1 g 70 595 200 16 re f\n",
    ],
    ids=["white", "unpainted", "tiny", "off the page", "blacked out", "whited out"],
)
def test_what_nobody_can_see_is_not_read(secret):
    assert read([*column(72, LEFT), secret]).text.rstrip("█ \n") == LEFT


def test_only_the_word_that_is_blacked_out_is_left_out():
    page = [at(72, 700, "The price is ninety pounds.", font="Courier"), "149 696 39 14 re f\n"]
    assert read(page).text == "The price is ██████ pounds."


def test_a_white_box_hides_only_the_words_below_it():
    line = at(72, 700, "The price is ninety pounds.", font="Courier")
    box = "q 1 g 149 696 39 14 re f Q\n"
    assert read([line, box]).text == "The price is | pounds."  # as any wide gap reads
    assert read([box, line]).text == "The price is ninety pounds."


def test_white_on_black_and_recognized_text_are_read():
    assert read(["70 595 200 16 re f\n", at(72, 600, "It shows.", state="1 g")]).text == "It shows."
    assert read([SCAN, at(72, 600, "It was scanned.", state="3 Tr")]).text == "It was scanned."


def test_a_page_on_its_side():
    assert read(["0 1 -1 0 750 0 cm\n", *column(72, LEFT), *column(320, RIGHT)]).texts() == [
        LEFT,
        RIGHT,
    ]


def test_arabic_is_in_the_order_of_reading():
    first, _, last = one("pdf-arabic-printed-from-browser.pdf").texts()
    assert first.startswith("أغلقت البلدية الجسر القديم في عام 2021 بعد")
    assert last == "وستمر الحافلات من الطريق الشمالي."


def test_a_footnote_is_apart_and_its_mark_stays_with_its_sentence():
    document = one("pdf-footnote-at-page-break.pdf")
    first, second, _ = texts(document)
    assert first.endswith("heirs.¹") and "whole of it to Northfield College" in second
    assert texts(document, "note") == ["1 The deeds are in the county record office."]


def test_a_last_line_that_two_pages_share_is_no_footer():
    assert texts(one("pdf-last-line-is-no-footer.pdf")).count("Recommendation: approve") == 2


def test_every_core_gives_what_one_gives(tmp_path, monkeypatch):
    for number in range(12):
        (tmp_path / f"{number:02}.pdf").write_bytes(pdf(column(72, f"{LEFT} It is part {number}.")))
    (tmp_path / "01.pdf").write_bytes(b"")
    (tmp_path / "02.pdf").write_bytes(b"No PDF.")
    (tmp_path / "02.txt").write_text("Plain words.")
    results = []
    for helpers in (0, 2):
        monkeypatch.setattr(cores, "_helpers_for", lambda _, count=helpers: count)
        documents, skipped = sort_out(read_paths([tmp_path]))
        results.append(([(d.id, d.source, d.texts()) for d in documents], skipped))
    assert results[0] == results[1] and (len(documents), len(skipped)) == (11, 2)


def annotated(*annotations):
    data = pdf([(700, "The tenant is named in this form."), (680, "The code is swordfish today.")])
    text = "BT /F 10 Tf 2 4 Td (Ann Example rents the flat.) Tj ET"
    font = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
    form = f"/Subtype /Form /BBox [0 0 200 14] /Resources << {font} >> /Length {len(text)}"
    look = f"9 0 obj\n<< {form} >>\nstream\n{text}\nendstream\nendobj\n"
    listed = "".join(f"<< /Subtype {annotation} >>" for annotation in annotations)
    data = data.replace(b"/Parent", f"/Annots [{listed}] /Parent".encode())
    return one("a.pdf", data.replace(b"trailer", f"{look}trailer".encode())).text


ENTRY = "/Rect [72 650 272 664] /AP << /N 9 0 R >>"
BOX = "/Square /IC [0 0 0] /C [0 0 0] /Rect [125 675 171 692]"


@pytest.mark.parametrize("kind", ["/Widget /FT /Tx", "/FreeText"])
def test_what_was_typed_onto_a_page_is_read_unless_it_is_hidden(kind):
    assert "Ann Example rents the flat." in annotated(f"{kind} {ENTRY}")
    assert "Ann" not in annotated(f"{kind} /F 2 {ENTRY}")


def test_a_box_that_was_added_blacks_a_word_out_and_a_frame_does_not():
    assert "The code is █████████ today." in annotated(BOX)
    assert "swordfish" in annotated("/Square /C [0 0 0] /Rect [125 675 171 692]")


def test_a_box_blacks_a_word_out_on_a_page_of_a_form_too():
    text = annotated(BOX, f"/Widget /FT /Tx {ENTRY}")
    assert "Ann Example" in text and "swordfish" not in text
