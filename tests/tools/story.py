"""The project that is sent to the tools, what is done to it there, and what must come back."""

from semisum.formats.documents.records import from_record

TRIP = [
    "🚚" * 16 + " Trucks left at dawn.",
    "Ohio law 👩‍⚖️ governs 🇺🇸 here.",
    "Fuel ran out.",
    "It rained.",
    "All came\r\nhome.",
    "Courts may rule.",
    "We slept.",
]
LEASE = ["The rent 💶 is due.", "Swiss law applies.", 'A "key" costs {1} \\ {2}\u2028francs.']
MEMO = ["Lunch 🥪 was cold.", "Nobody minded."]
NOTE = ["The boiler 🔥 failed.", "Classes moved online."]
SENTENCES = {"trip": TRIP, "lease": LEASE, "memo": MEMO, "note": NOTE}
TEXTS = {id: " ".join(sentences) for id, sentences in SENTENCES.items()}
# Only some documents have these, as in a project of mixed files.
DETAILS = {"trip": {"title": "Trip 🚚"}, "lease": {"group": "flat", "summaries": ["Rent is due."]}}

# A label is a question, a document, a sentence, an annotator, and whether it is "in".
SENT = {
    ("Summary", "trip", 1, "me", True),
    ("Summary", "trip", 2, "me", True),
    ("Summary", "trip", 3, "me", False),
    ("Summary", "trip", 5, "me", True),
    ("Law", "trip", 1, "me", True),
    ("Summary", "lease", 1, "me", True),
    ("Law", "lease", 1, "me", True),
    ("Law", "lease", 2, "me", False),
    ("Summary", "memo", 0, "me", True),
}

# The first user, who imported, works on the trip. Nobody opens the lease or the note.
REMOVED = ("trip", TRIP[2])
RENAMED = ("trip", TRIP[5])  # from SUMMARY to Law
FIRST_MARKS = [
    ("trip", TRIP[3], "SUMMARY"),  # it was "out"
    ("trip", TRIP[4], "SUMMARY"),
    ("trip", "We slept", "Law"),  # without its full stop, it fits no sentence in any unit
]
# The second does not see those spans. They work on the memo, and agree with one.
SECOND_MARKS = [("memo", MEMO[0], "SUMMARY"), ("memo", MEMO[1], "Law")]


def fill(project):
    records = {id: {"sentences": own} | DETAILS.get(id, {}) for id, own in SENTENCES.items()}
    project.file.add([from_record(id, record) for id, record in records.items()])
    project.description = "what happened 🚚"
    for question, document, index, annotator, label in sorted(SENT, reverse=True):
        project.question(question).label(document, index, label, annotator)


def labels(project):
    return {
        (name, row.document, row.index, row.annotator, row.label)
        for name in project.questions()
        for row in project.question(name).labels().itertuples()
    }


def expected(first, second):
    """The labels after the work, given what the tool calls its two users."""
    gone = {("Summary", "trip", 2, "me", True), ("Summary", "trip", 5, "me", True)}
    new = {
        ("Summary", "trip", 3, first, True),
        ("Summary", "trip", 4, first, True),
        ("Law", "trip", 5, first, True),
        ("Law", "trip", 6, first, True),
        ("Summary", "memo", 0, second, True),
        ("Law", "memo", 1, second, True),
    }
    return (SENT - gone) | new


def outs_of_reading(first, second):
    """What `--read-in-full` adds: the rest of the two documents that someone worked on."""
    outs = {("Summary", "trip", index, first, False) for index in (0, 2, 5, 6)}
    outs |= {("Law", "trip", index, first, False) for index in (0, 2, 3, 4)}
    return outs | {("Summary", "memo", 1, second, False), ("Law", "memo", 0, second, False)}
