import json
import math
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semisum import SemisumError
from semisum.formats.documents import speech
from semisum.project import home
from tests.files import one, texts

CASES = Path(__file__).parent / "cases"
SRT = """1
00:00:01,000 --> 00:00:03,000
<i>The lease ends</i>
in March

2
00:00:03,000 --> 00:00:04,000

3
00:00:04,000 --> 00:00:06,000
{\\an8}this year.

4
00:00:06,500 --> 00:00:08,000
We have 2 < 3 sites.
"""
VTT = """WEBVTT

STYLE
::cue { color: red }

intro
00:01.000 --> 00:03.000 align:start
<v.loud Ann Lee>R&amp;D is late. We

NOTE not spoken

00:03.000 --> 00:04.000
need a week.</v>

01:00:04.000 --> 01:00:06.000
<v Bo>Fine.</v>
<v Ann Lee>Good.
"""


def rows(document):
    sentences = map(document.sentence, range(len(document)))
    return [(s.text, s.speaker, s.time, s.end_time) for s in sentences]


def srt(*cues):
    return "".join(
        f"{n}\n00:00:{a:06.3f} --> 00:00:{b:06.3f}\n{text}\n\n"
        for n, (a, b, text) in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    "vary",
    [
        str,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("00:00:", "00:"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n\n", "\n \n\n").replace(",", "."),
    ],
)
def test_srt_cues_are_joined_into_sentences(vary):
    assert rows(speech.read_srt("a", vary(SRT))) == [
        ("The lease ends in March this year.", None, 1, 6),
        ("We have 2 < 3 sites.", None, 6.5, 8),
    ]


def test_voices_are_speakers_and_turns_are_paragraphs():
    document = speech.read_vtt("a", VTT)
    assert document.text == "R&D is late. We need a week.\n\nFine.\n\nGood."
    assert document.speakers == ["Ann Lee", "Ann Lee", "Bo", "Ann Lee"]
    assert document.paragraphs.tolist() == [0, 0, 1, 2]
    assert document.times == [1, pytest.approx(2.7, abs=0.1), 3604, 3605]


@pytest.mark.parametrize("blank", ["\n \n", "\n\n"])
def test_rolling_captions_are_read_once(blank):
    text = (CASES / "rolling-captions.vtt").read_text(encoding="utf-8").replace("\n \n", blank)
    assert rows(speech.read_vtt("a", text)) == [
        ("we moved the launch to early october", None, 1, 5)
    ]


def test_a_real_repeat_is_kept():
    assert speech.read_srt("a", srt((0, 1, "No."), (1, 2, "No."))).texts() == ["No.", "No."]


def test_names_and_dashes_in_captions():
    cues = (0, 1, "Ann: Hi."), (1, 2, "Sit down."), (2, 3, "Bo: Why?"), (3, 4, "- Because.")
    assert speech.read_srt("a", srt(*cues)).speakers == ["Ann", "Ann", "Bo", None]
    cues = (0, 1, "Hi."), (1, 2, "Remember: be early."), (2, 3, "Bye.")
    assert speech.read_srt("a", srt(*cues)).text == "Hi. Remember: be early. Bye."


def test_unpunctuated_speech_is_cut_at_pauses_and_by_length():
    words = (CASES / "unpunctuated-speech.txt").read_text(encoding="utf-8").split()
    starts = [n / 2 + 2 * (n >= 10) for n in range(len(words))]
    cues = [(start, start + 0.5, word) for start, word in zip(starts, words, strict=True)]
    document = speech.read_srt("a", srt(*cues))
    units = [text.split() for text in document.texts()]
    assert [word for unit in units for word in unit] == words
    assert (len(units[0]), document.times[1]) == (10, 7) and max(map(len, units)) <= 40


def test_a_broken_time_names_its_line():
    with pytest.raises(SemisumError, match="line 7"):
        speech.read_srt("a", SRT.replace("00:00:03,000 --> 00:00:04,000", "00:00:03,000 --> x"))


def test_whisper_words_give_times_and_confidence():
    said = [(" Long", 0, 1, 0.5), ("-term", 1, 2, 0.5), (" plan.", 2, 3, 0.5), (" Go.", 9, 10, 1)]
    words = [dict(zip(["word", "start", "end", "probability"], w, strict=True)) for w in said]
    first = {"start": 0, "end": 10, "text": " Long-term plan. Go.", "words": words}
    second = {"start": 10, "end": 12, "text": " Stop.", "avg_logprob": math.log(0.25), "speaker": 1}
    document = speech.read_whisper("a", {"segments": [first, second]})
    assert rows(document) == [
        ("Long-term plan.", None, 0, 3),
        ("Go.", None, 9, 10),
        ("Stop.", "1", 10, 12),
    ]
    assert document.confidences == [0.5, 1, 0.25]


def test_whisper_words_with_no_spaces_or_no_times():
    words = [{"word": "涨", "start": 1, "end": 2}, {"word": "5"}, {"word": "元。", "start": 3}]
    segment = {"start": 1, "end": 4, "text": "涨5元。", "words": words}
    assert rows(speech.read_whisper("a", {"segments": [segment]})) == [("涨5元。", None, 1, 3.4)]


@pytest.mark.parametrize("data", [[], {"text": "Hi."}, {"segments": ["a"]}, {"segments": 3}])
def test_other_json_is_not_whisper(data):
    assert not speech.is_whisper(data)


@pytest.mark.parametrize(
    "form",
    [
        "{name}: {text}\n",
        "{name}:\n{text}\n\n",
        "[00:{time}] {name}: {text}\r\n",
        "{time} {name}: {text}\n",
        "{name} ({time}): {text}\n\n",
        "{name}: [{time}] {text}\n",
        "{name}  {time}\n{text}\n\n",
        "{time}\n{name}: {text}\n\n",
    ],
)
def test_plain_transcripts(form):
    names, said = ["Dr. van Dijk", "Speaker 2"] * 2, ["It is late.", "Why?", "Rain.", "I see."]
    turns = zip(names, said, ["00:05", "00:09", "01:00", "01:30"], strict=True)
    text = "Site meeting\n\n" + "".join(form.format(name=n, text=s, time=t) for n, s, t in turns)
    document = speech.read_dialogue("a", text)
    assert speech.is_dialogue(text)
    assert (document.title, document.speakers, document.texts()) == ("Site meeting", names, said)
    assert document.times == ([5, 9, 60, 90] if "time" in form else None)
    assert document.paragraphs.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "From: Ann\nTo: Bo\nSubject: Lease\n\nSee below.\n\n" * 3,
        "Lease: a contract.\nRent: a payment.\nDeposit: a pledge.\n",
        "12:00:01 INFO: started\n12:00:02 INFO: stopped\n",
        "Name: Ann\nRole: chair\nTeam: north\n\nName: Bo\nRole: clerk\nTeam: south\n",
        "Ann: late.\nBo: early.\nAnn: late.\n\n" + "The rest is ordinary prose.\n\n" * 5,
        "Files: src/*\nHolder: 2001 Ann Lee\nTerms: MIT\n You may use this as you like.\n\n" * 3,
        "",
    ],
)
def test_other_text_is_not_a_transcript(text):
    assert not speech.is_dialogue(text)


DISPLAY_NAMES = ["Bo Sample (he/him)", "Test, Cy", "dee", "Ed | Sales", "🙂 fay", "iPad 2", "李 明"]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.vtt", "00:00:{n:02}.000 --> 00:00:{n:02}.900\n{name}: {text}\n\n"),
        ("a.txt", "[{name}] 00:00:{n:02}\n{text}\n\n"),
        ("a.txt", "{name}   0:{n:02}\n{text}\n"),
        ("a.txt", "0:0:{n}.0 --> 0:0:{n}.9\n{name}\n{text}\n\n"),
        ("a.txt", "00:00:{n:02} From {name} to Everyone:\n\t{text}\n"),
        ("a.txt", "[00:{n:02}] {name}: {text}\n"),
    ],
)
def test_any_display_name_is_a_speaker(name, form):
    names = [each for other in DISPLAY_NAMES for each in ("Ann Example", other)]
    said = [f"We need two things: time and pump {n}." for n in range(len(names))]
    text = "".join(form.format(n=n, name=names[n], text=said[n]) for n in range(len(names)))
    document = one(name, text)
    assert (document.speakers, document.texts()) == (names, said)
    assert document.times == list(range(len(names)))


def test_a_caption_with_no_name_among_named_ones_is_nobodys():
    cues = [(n, n + 1, f"{name}Fine.") for n, name in enumerate(["Ann: "] * 4 + ["", "bo: "])]
    assert speech.read_srt("a", srt(*cues)).speakers == ["Ann"] * 4 + [None, "bo"]


def test_a_colon_in_speech_makes_no_speaker():
    text = "Ann: Hello.\nWe need two things: time and money.\nBo: Yes.\ndee: No.\nAnn: Good."
    assert one("a.txt", text).speakers == ["Ann", "Ann", "Bo", "dee", "Ann"]


def test_teams_notices_are_no_speech():
    text = "Pool meeting\n3 March 2025\nAnn started transcription\n" + "Ann  0:03\nIt leaks.\n" * 2
    document = one("a.txt", text + "Ann stopped transcription")
    assert (document.title, texts(document)) == ("Pool meeting", ["It leaks."] * 2)
    assert len(texts(document, "front")) == 3


@pytest.mark.parametrize("name", ["teams-transcript.docx", "zoom-saved-captions.txt"])
def test_exports_of_meetings(name):
    document = one(name)
    assert document.speakers == ["Ann Example", "Bo Sample"] * 2
    assert document.times[1] - document.times[0] == 8


SEGMENTS = [(0, 3, "It rained."), (3, 6, "It poured.")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", [{"start": a, "end": b, "text": t} for a, b, t in SEGMENTS]),
        ("a.json", {"chunks": [{"timestamp": [a, b], "text": t} for a, b, t in SEGMENTS]}),
        (
            "a.json",
            {
                "transcription": [
                    {"offsets": {"from": 1000 * a, "to": 1000 * b}, "text": t}
                    for a, b, t in SEGMENTS
                ]
            },
        ),
        ("a.tsv", "Text\tStart\tEnd\t\nIt rained.\t0\t3000\t\nIt poured.\t3000\t6000\t\n"),
        ("a.csv", "start,end,text\n0,3.0,It rained.\n3,6,It poured.\n"),
        ("a.csv", "start,end,text\n0:00:00,0:00:03,It rained.\n0:00:03,0:00:06,It poured.\n"),
        ("a.csv", "n,start,end,text\n1,0.0,3.0,It rained.\n2,3.0,6.0,It poured.\n"),
        ("a.txt", "[00:00.000\xa0--> 00:03.000] It rained.\n[00:03.000 --> 00:06.000] It poured."),
        ("a.tsv", "start\tend\ttext\n0\t3000\tIt rained.\n3000\t6000\tIt poured.\n"),
        ("a.txt", "[00:00.000 --> 00:03.000]  It rained.\n[00:03.000 --> 00:06.000]  It poured.\n"),
    ],
)
def test_whispers_relatives_keep_their_times(name, data):
    document = one(name, data if isinstance(data, str) else json.dumps(data))
    assert rows(document) == [(text, None, start, end) for start, end, text in SEGMENTS]


def test_whispers_five_files_are_one_document_and_other_notes_are_not(project, tmp_path):
    folder = shutil.copytree(CASES / "whisper-folder", tmp_path / "out")
    assert project.add(folder).added == ["talk.json"]
    (folder / "talk.txt").write_text("My own notes on the ferry.")
    assert project.add(folder).added == ["talk.txt"]


def test_a_time_with_no_name_goes_on_with_the_turn():
    document = speech.read_dialogue("a", "[0:01] Ann: Come on\nMonday 10:30\n[0:04] Please.")
    assert rows(document) == [("Come on Monday 10:30 Please.", "Ann", 1, 4.4)]


def test_no_sample_document_is_a_transcript():
    found = [path.read_text(encoding="utf-8") for path in home.bundled("sample_docs").glob("*.txt")]
    assert found and not any(map(speech.is_dialogue, found))


def assert_sound_or_refused(read, source):
    try:
        document = read("a", source)
    except SemisumError:
        return
    assert "".join("".join(document.texts()).split()) == "".join(document.text.split())
    assert document.text.encode() and all(text == text.strip() != "" for text in document.texts())
    assert all(0 <= value <= 1 for value in document.confidences or [] if value is not None)
    times = zip(document.times or [], document.end_times or [], strict=True)
    assert all(0 <= start <= end for start, end in times)


PIECES = [*SRT.splitlines(True), *VTT.splitlines(True), "\n", "<00:02.000>", "<v>", "Ann: ", ">> "]
PIECES += ["[0:09] ", "9:00 --> 0:01\n", "&#xd800;", "&nbsp;", "-", "word " * 45, "。"]


@pytest.mark.parametrize("read", [speech.read_srt, speech.read_vtt, speech.read_dialogue])
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_a_document_or_a_message(read, text):
    assert speech.is_dialogue(text) in (True, False)
    assert_sound_or_refused(read, "0:01 --> 0:02\n" + text)


ODD = (
    st.none() | st.floats() | st.integers() | st.text(max_size=3) | st.lists(st.none(), max_size=1)
)
TIMES = {key: st.floats(-1, 99) | st.none() for key in ("start", "end")}
WORD = st.fixed_dictionaries({"word": st.just("Hi."), **TIMES}, optional={"score": ODD})
SEGMENT = st.fixed_dictionaries(
    {"text": st.sampled_from(["Hi.", " Hi. Hi.", ""]), **TIMES},
    optional={"words": st.lists(WORD, max_size=2) | ODD, "avg_logprob": ODD, "speaker": ODD},
)


@given(st.lists(SEGMENT, max_size=3), st.lists(ODD, max_size=1))
def test_any_json_gives_a_document_or_a_message(segments, others):
    assert_sound_or_refused(speech.read_whisper, {"segments": segments + others})


@pytest.mark.parametrize("space", ["  ", "\xa0", "&nbsp;"])
def test_a_rolled_line_is_known_whatever_its_spaces(space):
    text = (CASES / "rolling-captions.vtt").read_text("utf-8")
    changed = text.replace("we moved the launch", f"we moved{space}the launch", 1)
    assert changed != text
    assert speech.read_vtt("a", changed).texts() == ["we moved the launch to early october"]
