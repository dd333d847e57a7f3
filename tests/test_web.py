import pytest

from tests.files import one, read, texts

PROSE = [
    f"The council spent week {n} on the wall, and the members agreed to mend it." for n in range(8)
]
MENU = "<nav>" + "".join(f'<a href="/{n}">Part {n}</a> ' for n in range(5)) + "</nav>"


def test_the_article_is_the_body_and_the_rest_is_kept():
    article = "".join(f"<p>{text}</p>" for text in PROSE)
    figure = "<figure><figcaption>The wall in May.</figcaption></figure>"
    page = f"""<title>Sea wall | Gazette</title>{MENU}<h1>Sea wall</h1><article>{article}{figure}
        </article><div class="sidebar"><h2>Most read</h2><p><a href="/x">A cat was found.</a></div>
        <footer>All rights reserved.</footer>"""
    document = one("a.html", page)
    assert (document.title, texts(document)) == ("Sea wall", PROSE)
    assert texts(document, "caption") == ["The wall in May."]
    assert texts(document, "furniture")[1:] == [
        "Most read",
        "A cat was found.",
        "All rights reserved.",
    ]


@pytest.mark.parametrize("menu", ["", MENU])
def test_a_reports_section_is_body_whatever_it_is_called(menu):
    names = ["environment", "social", "governance", "comments"]
    parts = [
        f'<section class="{n}"><h2>{n}</h2><p>{PROSE[i]} {PROSE[i + 4]}</section>'
        for i, n in enumerate(names)
    ]
    assert set(texts(one("a.html", menu + "".join(parts)))) == set(PROSE)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("web-no-body-tag.html", "The first section says profit halved."),
        ("web-saved-with-cookie-dialog.html", "The bridge will shut for nine weeks."),
        ("web-several-articles.html", "The Hull branch closes in June."),
        ("web-superscript-citations.html", "Otters followed them.³˒⁴"),
        ("markdown-list-ten-deep.md", "The closing paragraph is here."),
    ],
)
def test_pages_that_lose_text_in_other_readers(name, sentence):
    assert sentence in texts(one(name))


@pytest.mark.parametrize(
    "secret",
    [
        "<p hidden>Secret.</p>",
        '<p style="DISPLAY : none">Secret.</p>',
        '<span style="visibility:hidden">Secret.</span>',
        '<style>.a, .b { display: none }</style><p class="x b">Secret.</p>',
        f'<div style="display:none">{"<p>A long secret.</p>" * 99}</div>',
        "<dialog>Secret.</dialog><!-- Secret. -->",
    ],
)
def test_what_a_page_hides_is_not_read(secret):
    assert one("a.html", f"<p>{PROSE[0]}</p>{secret}").text == PROSE[0]


@pytest.mark.parametrize(
    "style",
    [
        "@media print { .a { display: none } }",
        ".a { display: none } @media screen { .a { display: block } }",
    ],
)
def test_what_is_hidden_only_at_times_is_read(style):
    page = f'<style>{style}</style><p>{PROSE[0]}</p><p class="a">It shows.</p>'
    assert texts(one("a.html", page)) == [PROSE[0], "It shows."]


def test_a_page_that_waits_for_its_script_is_read():
    page = f'<div style="display:none"><p>{PROSE[0]}</p></div><script>show()</script>'
    assert texts(one("a.html", page)) == [PROSE[0]]


@pytest.mark.parametrize("line", ["Q: Why now?", " and ".join(["the wall will be mended"] * 5)])
def test_a_question_or_a_lead_that_is_set_as_a_heading_is_a_sentence(line):
    page = f"<h2>News</h2><h2>{line}</h2><p>{PROSE[0]}</p>"
    assert texts(one("a.html", page)) == [line, PROSE[0]]


def test_formulas_and_markdowns_footnotes():
    formula = "<math><mfrac><mi>a</mi><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>"
    document = one("a.md", f"It is {formula}.[^n] It falls.\n\n[^n]: Roughly.\n")
    assert (texts(document), texts(document, "note")) == (
        ["It is a/x².[1]", "It falls."],
        ["1. Roughly."],
    )


def test_references_are_set_aside_only_if_they_cite():
    paper = one("a.md", "It rained.\n\n# References\n\nExample, A. (2020). Rain. Weather, 3.\n")
    advert = one("a.md", "We hire.\n\n# References\n\nName two people who know you.\n")
    assert (paper.kinds, advert.kinds) == (["body", "reference"], None)


def test_markdown_that_is_nested_too_deeply_says_so():
    _, (skipped,) = read("a.md", ">" * 5000 + " Words.")
    assert "too deeply" in skipped.reason


@pytest.mark.parametrize(
    "rest",
    [
        '<div style="font-size:0px;padding:0"><p style="font-size:13px">It leaks.</p></div>',
        '<style>.a{font-size:0}.b{font-size:9px}</style><div class="a"><p class="b">It leaks.',
        '<style>.a{font-size:0}</style><p>It <b class="a">never </b>leaks.',
        '<p>It <span style="font-size:0em"><b>never </b></span>leaks.',
        "</body></html><p>It leaks.",
    ],
)
def test_a_page_reads_as_a_browser_shows_it(rest):
    assert texts(one("a.html", f"<html><body><p>It rains.</p>{rest}")) == ["It rains.", "It leaks."]


LINKED = '<link rel="stylesheet" href="a.css">'
NO_SIZE = '<div style="font-size:0">'
WHITE = '<p style="color: #FFF">'


@pytest.mark.parametrize(
    "rest",
    [
        f'{NO_SIZE}<span class="x">Secret.</span></div>It leaks.',
        f'<style>.x{{color:red}}.x .y{{font-size:9px}}</style>{NO_SIZE}<b class="x">Secret.</b>'
        "</div>It leaks.",
        f'{NO_SIZE}<b style="font-weight:bold">Secret.</b></div>It leaks.',
        f'{NO_SIZE}Secret. <b style="font:9px a">It</b> <font size="2">leaks.</font> Secret.',
        f'{LINKED}{NO_SIZE}<p>Secret.</p><p class="x">It leaks.',
        f"<style>@media all{{div>p:not(.a){{font-size:9px}}}}</style>{NO_SIZE}Secret.<p>It leaks.",
        f'<style>.md\\:big{{font-size:9px}}</style>{NO_SIZE}<p class="md:big">It leaks.',
    ],
)
def test_only_what_can_set_its_own_size_shows_where_there_is_none(rest):
    assert texts(one("a.html", f"<p>It rains.</p>{rest}")) == ["It rains.", "It leaks."]


@pytest.mark.parametrize(
    "rest",
    [
        f"{WHITE}Secret.",
        '<font color="white"><b>Secret.</b></font>',
        f'{LINKED}<p style="color:white;background:rgb(255, 255, 255)">Secret.',
        f'<style>b{{color:red}}</style><div style="background-color:#fff">{WHITE}Secret.',
    ],
)
def test_white_on_white_is_not_read(rest):
    assert one("a.html", f"<p>It rains.</p>{rest}").text == "It rains."


@pytest.mark.parametrize(
    "page",
    [
        f"{LINKED}{WHITE}It shows.",
        f"<style>b{{color:red}}</style>{WHITE}It shows.",
        f'<div style="background:#fff"><div style="background:url(a.png)">{WHITE}It shows.',
        f'<style>p{{background:red}}</style><div style="background:#fff">{WHITE}It shows.',
        f'<table bgcolor="navy"><tr><td>{WHITE}It shows.',
        f'<img src="a.png"><div style="position:absolute;top:0">{WHITE}It shows.',
        f'<img src="a.png"><div style="margin-top:-9em">{WHITE}It shows.',
        f'{WHITE}Secret. <b style="color:black">It</b> <a href="/">shows.</a>',
        f'{WHITE}<b style="background:black">It shows.</b>',
        '<p style="opacity:0">It shows.',
    ],
)
def test_what_may_show_is_read(page):
    assert one("a.html", page).text == "It shows."


def test_nothing_fades_in_in_mail():
    body = '<p style="opacity: 0">Secret.</p><p style="opacity:0.5">It shows.</p>'
    assert texts(one("a.eml", f"Content-Type: text/html\n\n{body}")) == ["It shows."]


def test_an_item_can_set_its_number():
    page = '<ol><li>Mend it.<li value="7">Paint it.<li value="x">Sell it.</ol>'
    assert texts(one("a.html", page)) == ["1. Mend it.", "7. Paint it.", "8. Sell it."]
