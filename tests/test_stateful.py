"""Two annotators do anything in any order, and the project agrees with a plain model of it.

The model is a list of steps, replayed from the start on a word at a time.
"""

import random
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import pairwise

import pytest

from semisum import Project, SemisumError
from tests.conftest import write_jsonl

WORDS = 6  # in each document; each has three letters and a space after it
DOCUMENTS = {"a": "ash elm oak fir yew box", "b": "cat dog hen cow pig ram"}
SETTLED = "(settled)"


@dataclass
class State:
    starts: dict = field(default_factory=lambda: {id: {0, 2, 4} for id in DOCUMENTS})
    said: dict = field(default_factory=dict)  # by (voter, document, word)

    @classmethod
    def after(cls, steps):
        state = cls()
        for _, said, boundary in steps:
            state.said |= said
            if boundary:
                document, word, is_start = boundary
                (state.starts[document].add if is_start else state.starts[document].discard)(word)
        return state

    def sentences(self, document):
        return [range(*pair) for pair in pairwise([*sorted(self.starts[document]), WORDS])]

    def answers(self):
        """All that each voter says of each sentence."""
        found = {}
        for (voter, document, word), value in self.said.items():
            index = sum(start <= word for start in self.starts[document]) - 1
            if value is not None:
                found.setdefault((voter, document, index), set()).add(value)
        return found

    def has_clash(self):
        return any(len(values) > 1 for values in self.answers().values())

    def labels(self):
        return {place: value for place, (value,) in self.answers().items()}

    def final(self):
        labels, found = self.labels(), {}
        checked = {document for voter, document, _ in labels if voter.startswith("(check)")}
        for place in {key[1:] for key in labels if key[1] not in checked}:
            votes = [labels.get((name, *place)) for name in ("ann", "bo")]
            if (SETTLED, *place) in labels:
                found[place] = labels[SETTLED, *place]
            elif votes.count(True) != votes.count(False):
                found[place] = True in votes
        return found


def choose(rng, steps, name):
    """A call on the project, and the steps after it, or None for them if it is to be refused."""
    state = State.after(steps)
    document = rng.choice("aab")
    sentences = state.sentences(document)
    index = rng.randrange(len(sentences))
    words, value = sentences[index], rng.choice([True, False, None])

    def saying(voter, values):
        said = {(voter, document, word): value for word, value in values.items()}
        is_news = any(state.said.get(key) != value for key, value in said.items())
        return [*steps, (name, said, None)] if is_news else steps

    match rng.choice(["label"] * 4 + ["undo"] * 5 + ["split", "join"] * 2 + list("rcs")):
        case "label":
            return ("label", document, index, value), saying(name, dict.fromkeys(words, value))
        case "s":
            return ("settle", document, index, value), saying(SETTLED, dict.fromkeys(words, value))
        case "r":
            rest = (s for i, s in enumerate(sentences) if (name, document, i) not in state.labels())
            return ("leave_rest_out", document), saying(name, {w: False for s in rest for w in s})
        case "c":
            after = saying(f"(check) {name}", {word: word in words for word in range(WORDS)})
            has_trained = any(id == document for id, _ in state.final())
            return ("check", document, [index]), None if has_trained else after
        case "split":
            word = words[-1]
            after = [*steps, (name, {}, (document, word, True))]
            return ("split", document, index, 4 * word), after if len(words) > 1 else None
        case "join":
            after = [*steps, (name, {}, (document, words.stop, False))]
            return ("join", document, index), after if words.stop < WORDS else None
        case "undo":
            own = [number for number, step in enumerate(steps) if step[0] == name][-1:]
            return ("undo",), [step for number, step in enumerate(steps) if number not in own]


def assert_agrees(project, state):
    for id, text in DOCUMENTS.items():
        expected = [" ".join(text.split()[word] for word in s) for s in state.sentences(id)]
        assert [s.text for s in project.sentences(id)] == expected
    given = project.labels(checks=True).set_index(["annotator", "document", "index"])
    assert given["label"].to_dict() == state.labels()
    final = project.labels(final=True).set_index(["document", "index"])
    assert final.index.is_unique and final["label"].to_dict() == state.final()


@pytest.mark.parametrize("seed", range(10))
def test_any_run_by_two_annotators_agrees_with_the_model(tmp_path, seed):
    rng, steps, refused, path = random.Random(seed), [], 0, tmp_path / "p.semisum"
    records = [
        {"id": id, "sentences": [text[:7], text[8:15], text[16:]]} for id, text in DOCUMENTS.items()
    ]
    with ExitStack() as stack:
        projects = {name: stack.enter_context(Project(path)) for name in ("ann", "bo")}
        projects["ann"].add(write_jsonl(tmp_path / "a.jsonl", records))
        for _ in range(120):
            name = rng.choice(list(projects))
            if rng.random() < 0.1:
                projects[name].close()
                projects[name] = stack.enter_context(Project(path))
            (method, *arguments), after = choose(rng, steps, name)
            call = getattr(projects[name], method)
            if after is None or State.after(after).has_clash():
                refused += 1
                with pytest.raises(SemisumError):
                    call(*arguments, annotator=name)
            else:
                call(*arguments, annotator=name)
                steps = after
            assert_agrees(projects[rng.choice(list(projects))], State.after(steps))
    assert 0 < refused < 60
