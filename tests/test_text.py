from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semisum.formats.documents.plain import from_text
from semisum.text.language import guess_language
from semisum.text.sentences import split_sentences
from semisum.text.terms import analyse
from semisum.text.words import count_words

CASES = Path(__file__).parent / "cases"
PIECES = [*'.?!"“”»«()。」\n\r \t-😀', "\n\n", "Dr", "word", "The", "3", "工厂", "e.g.", " ", ". "]
REPEATS = st.sampled_from([1, 50, 2100])


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)[0]]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_splitting_loses_nothing(text):
    spans, paragraphs = split_sentences(text)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    assert all(sentence == sentence.strip() != "" for sentence in sentences(text))
    assert paragraphs == sorted(paragraphs)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("abbreviations-quotes", 5),
        ("chinese-latin-capital", 3),
        ("hard-wrapped", 3),
        ("no-space-after-stop", 3),
        ("splitter-drops-text", 6),
    ],
)
def test_cases_that_break_other_splitters(name, count):
    document = from_text(name, (CASES / f"{name}.txt").read_text(encoding="utf-8"))
    assert (len(document), document.title) == (count, "")


@pytest.mark.parametrize(
    "expected",
    [
        ['"Why?" she asked.', "He left.", "(It rained.)", "Fine."],
        ['"We won.', 'It was close," he said.'],
        ['A stray " mark glues nothing.', "See?", 'Another " here.'],
        ["« Il pleut. »", "Il est parti.", "M. Dupont reste."],
        ["1. Buy milk.", "2. Go home."],
        ["• One is here.", "Two is there.", "• Three is near."],
        ["1. Buy milk.", "It is cheap.", "2. Go home.", "It is late."],
        ["यह एक है।", "वह दो है।"],
        ["डॉ. शर्मा घर गए।", "क्या वह आए?", "हाँ।"],
        ["هل عاد؟", "قال د. أحمد إنه بخير.", "ذهب إلى المدرسة."],
        ["El Sr. García llegó.", "¿Qué pasó?", "¡Nada!"],
        ["Il dott. Rossi non è qui.", "La riunione è alle 10.30 di domani."],
        ["O Sr. Silva não chegou.", "Tudo bem."],
        ["Dhr. Jansen is er bijv. niet.", "Het regent."],
        ["To jest np. kot.", "Prof. Nowak ma psa."],
        ["Det är t.ex. bra.", "Han kom."],
        ["Это было в 1990 г. в Москве.", "Он жил на ул. Ленина."],
        ["Είμαι καλά.", "Ναι."],
        ["Πότε θα κλείσει η γέφυρα;", "Θα κλείσει τον Μάιο."],
        ["It was rebuilt.[1]", "Salmon came.²", 'They said "good."³˒⁴', "It shut.[5][6]", "Ok."],
        ["It ends [...***...] Days after notice.", "He said “we [...] Agree” to it."],
        ["It needs an A. M. Best rating.", "It has one."],
        ["It opens at 9 a.m. Monday and shuts at 5 p.m. Eastern Time.", "Come early."],
        ["It is so.", "Ms. Example pays approx. 40 pounds, incl. VAT."],
        ["The rent is due in May.", "Dogs may stay.", "Give it to me.", "Cats may not."],
        ['He said "it is ill."', "Vets said no.", '"Dogs are fed."', "Good."],
        ["Amendment No. Five is in art. IV of the lease.", "Rep. Smith has it."],
        ["It is listed below.", "mm. Support means help by telephone."],
        ["Todo está muy bien.", "¿Quién vive en el mar?"],
        ["Non lo so.", "Marco è partito due ore fa.", "Torna domani."],
        ["Das ist nicht für mich.", "Hunde sind hier erlaubt."],
        ["Ng et al. [4] agree.", "So do we."],
        ["See Fed. R. Civ. P. 12(b)(6).", "The motion is denied."],
        ["See Oak v. Elm, 3 F.3d 7, 9 (2d Cir. 1999).", "Id. at 12.", "We affirm."],
        ["It is owed to the Bank.", "Mr. Example has paid 40 pounds."],
        ["12.1 Governing Law. The law of Ohio governs.", "No other does."],
        ["Das war der 6.\xa0Unfall im 19.\nJahrhundert.", "Es war der letzte."],
        ["Am 3. Oktober war der 6. Unfall.", "Es kostete 4 Mio. Euro.", "Es waren 12.", "Gut."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["他说：“我们走。”", "她笑了。", "价格是3.5元！", "好吗？"],
        ["今日は晴れです。", "「行きますか？」と彼は聞いた。", "明日は雨！"],
        ["市長は「橋を閉める。修理が必要だ」と述べた。", "工事は半年かかる。"],
    ],
)
def test_sentences_with_no_spaces(expected):
    assert sentences("".join(expected)) == expected


@pytest.mark.parametrize(("copies", "ending"), [(1, ""), (1, "."), (100, "")])
def test_unpunctuated_speech_is_cut_and_loses_no_word(copies, ending):
    words = (CASES / "unpunctuated-speech.txt").read_text(encoding="utf-8").split() * copies
    units = sentences(" ".join(words) + ending)
    assert " ".join(units) == " ".join(words) + ending
    assert all(12 <= len(unit.split()) <= 40 for unit in units)


def test_unpunctuated_chinese_is_cut_at_its_spaces():
    phrases = ["我们下周要把仓库搬到河边", "因为那里的租金比较便宜"] * 20
    units = sentences(" ".join(phrases))
    assert " ".join(units).split() == phrases
    assert max(map(count_words, units)) <= 40


@pytest.mark.parametrize(
    "text",
    [
        "The board met " + "and talked at length " * 15 + "today.",
        "The tenant shall " + "keep the roof and the walls in good repair, " * 25 + "and pay.",
        "- " + "a coat for the rain, " * 12 + "and boots",
    ],
)
def test_a_long_punctuated_sentence_stays_whole(text):
    assert sentences(text) == [text]


@given(st.lists(st.tuples(st.sampled_from([*PIECES, "word ", "\x1c", "ก", "\u0301"]), REPEATS)))
def test_long_runs_of_anything_lose_nothing(runs):
    text = "".join(piece * count for piece, count in runs[:5])
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
    assert all(sentence == sentence.strip() != "" for sentence in sentences(text))


def test_a_paragraph_longer_than_the_splitters_window():
    expected = [f"Sentence number {n} stands here." for n in range(1000)]
    assert sentences(" ".join(expected)) == expected


def test_a_very_long_sentence_is_cut_at_its_clauses_and_each_knows_the_lead_in():
    duty = "keep the roof and the walls in good repair, " * 7
    parts = [
        "The tenant agrees that it shall:",
        f"(a) {duty}and pay;",
        f"and (b) {duty}and insure.",
    ]
    document = from_text("a", " ".join(parts))
    assert document.texts() == parts
    assert [document.sentence(n).lead_in for n in range(3)] == [None, parts[0], parts[0]]


def test_a_list_item_knows_its_lead_in_and_a_clause_its_heading():
    outline = [
        ("7.1 Repairs. The tenant agrees that:", None, "7.1 Repairs"),
        ("(a) it moves in;", 0, "7.1 Repairs"),
        ("(h) it keeps the roof;", 0, "7.1 Repairs"),
        ("(i) it paints:", 0, "7.1 Repairs"),
        ("(1) the door;", 3, "7.1 Repairs"),
        ("(2) the gate; and", 3, "7.1 Repairs"),
        ("(j) it pays.", 0, "7.1 Repairs"),
        ("7.2 The landlord does nothing.", None, None),
        ("(a) This one stands alone.", None, None),
    ]
    document = from_text("a", "\n\n".join(text for text, _, _ in outline))
    for number, (text, lead_in, section) in enumerate(outline):
        sentence = document.sentence(number)
        assert (sentence.text, sentence.section) == (text, section)
        assert sentence.lead_in == (None if lead_in is None else outline[lead_in][0])


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["We agree as follows:", "1. The rent is due.", "2. Governing Law. Ohio's law holds."],
        ["It has these steps:", "1. Find the names. In this paper we do more."],
        ["Send a copy to:", "11.13 This is the whole agreement."],
        ["They are called the “Parties.”", "1. The rent is due."],
    ],
)
def test_a_clause_that_completes_nothing_has_no_lead_in(paragraphs):
    document = from_text("a", "\n\n".join(paragraphs))
    assert document.sentence(len(document) - 1).lead_in is None


def test_a_clauses_number_stays_with_it_after_a_long_gap():
    clause = "Section 7.1. The tenant pays."
    assert sentences("It rained. It poured." + "\n" * 200 + clause)[-1] == clause


def test_list_items_are_sentences():
    assert sentences("Bring:\n- a coat\n- boots") == ["Bring:", "- a coat", "- boots"]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n"])
def test_a_heading_becomes_the_title(gap):
    document = from_text("a", f"Flood report{gap}" + "The river rose all night. " * 10)
    assert (document.title, len(document)) == ("Flood report", 10)


def test_a_lone_line_is_a_sentence_and_not_a_title():
    assert from_text("a", "Budget approved\n\n").texts() == ["Budget approved"]


def test_terms_are_stems_or_characters():
    terms = analyse(["The pumps FAILED.", "", "A well-made pump fails", "B线停产", "यह किताब"])
    words = [[terms.names[t] for t in terms.stream[terms.sentences.rows(i)]] for i in range(5)]
    assert words == [
        ["the", "pumps", "failed"],
        [],
        ["a", "well", "made", "pumps", "failed"],
        ["b", "线", "停", "产"],
        ["यह", "किताब"],
    ]
    assert terms.count([["pump", "fails"], ["the"]]).tolist() == [2, 0, 1, 0, 0]


def test_word_counts():
    assert [count_words(text) for text in ("It's a well-made pump .", "B线停产。")] == [4, 4]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Widerrufsbelehrung: Zahlungsbedingungen, Lieferzeiten, Gewährleistung", "de"),
        ("Résultats trimestriels décevants, dépenses élevées", "fr"),
        ("QUARTALSZAHLEN ENTTÄUSCHEN ANLEGER", "de"),
        ("Квартальные результаты разочаровали инвесторов", "ru"),
        ("Квартальні результати розчарували інвесторів", "ru"),  # Ukrainian
        ("Quarterly results disappoint investors", "en"),
        ("工厂停产。维修队更换了水泵。", "en"),  # it has no stop words here
        ("\ud83d\x00\n", "en"),
        ("", "en"),
    ],
)
def test_a_language_is_told_without_its_stop_words(text, language):
    assert guess_language(text) == language


def test_a_foreign_name_is_no_change_of_language():
    assert guess_language("Ask Juan García", expected="de") == "de"
    assert guess_language("El informe llegó ayer por la tarde.", expected="de") == "es"
