"""Does the story's work in each tool, with the requests that its own pages send."""

import re

import regex

from tests.test_docs import examples
from tests.tools import story
from tests.tools.running import doccano_task


def _offsets(document, words, count):
    text = story.TEXTS[document]
    start = text.index(words)
    return count(text[:start]), count(text[:start] + words)


def _utf16_units(text):
    return len(text.encode("utf-16-le")) // 2


def _graphemes(text):
    return len(regex.findall(r"\X", text))


class LabelStudio:
    """A project there, with the labeling configuration from the manual."""

    def __init__(self, users, sent):
        self._first, self._second = users
        (config,) = examples("labels.md", "xml")
        id = self._first.post("/api/projects/", title="Round trip", label_config=config)["id"]
        self._path = f"/api/projects/{id}"
        self._first.send("POST", f"{self._path}/import", files={"file": ("sent.json", sent)})
        tasks = self._first.get(f"{self._path}/tasks/")
        self._tasks = {task["data"]["semisum"]["id"]: task for task in tasks}

    def work(self):
        (imported,) = self._tasks["trip"]["annotations"]
        results = [r for r in imported["result"] if r["value"]["text"] != story.REMOVED[1]]
        (renamed,) = (r for r in results if r["value"]["text"] == story.RENAMED[1])
        renamed["value"]["labels"] = ["Law"]
        results += self._results(story.FIRST_MARKS)
        saved = {"result": results, "lead_time": 30.5}
        self._first.send("PATCH", f"/api/annotations/{imported['id']}/", json=saved)

        results = self._results(story.SECOND_MARKS)
        self._second.post(self._annotations("memo"), result=results, lead_time=12.5)
        self._second.post(self._annotations("note"), result=[], was_cancelled=True)  # Skip

    def update(self, user, document, keep, marks=()):
        """Open the imported annotation, keep its spans or not, add these, and press Update."""
        (imported,) = self._tasks[document]["annotations"]
        kept = imported["result"] if keep else []
        saved = {"result": kept + self._results(marks), "lead_time": 3.5}
        user.send("PATCH", f"/api/annotations/{imported['id']}/", json=saved)

    def export(self, format="JSON"):
        return self._first.send("GET", f"{self._path}/export?exportType={format}").content

    def _annotations(self, document):
        return f"/api/tasks/{self._tasks[document]['id']}/annotations/"

    def _results(self, marks):
        """The editor counts code points, and quotes each line end as a backslash and an n."""
        results = []
        for number, (document, words, name) in enumerate(marks):
            start, end = _offsets(document, words, len)
            quote = re.sub(r"[\r\n]", r"\\n", words)
            value = {"start": start, "end": end, "text": quote, "labels": [name]}
            names = {"from_name": "label", "to_name": "text", "type": "labels"}
            results.append({"id": f"drawn-{number}", "value": value, "origin": "manual"} | names)
        return results


class Doccano:
    """A sequence labeling project there, with both users as members."""

    def __init__(self, users, sent, **options):
        self._first, self._second = users
        kind = {"project_type": "SequenceLabeling", "resourcetype": "SequenceLabelingProject"}
        settings = {"name": "Round trip", "description": "Round trip", "allow_overlapping": True}
        project = self._first.post("/v1/projects", **kind, **settings | options)
        self._path = f"/v1/projects/{project['id']}"
        # The editor counts as the browser does, unless the project says otherwise.
        self._count = _graphemes if project["grapheme_mode"] else _utf16_units

        roles = {role["name"]: role["id"] for role in self._first.get("/v1/roles")}
        second = self._second.get("/v1/me")["id"]
        self._first.post(f"{self._path}/members", user=second, role=roles["annotator"])

        file = {"filepond": ("sent.jsonl", sent)}
        upload = self._first.send("POST", "/v1/fp/process/", files=file, data={"filepond": "{}"})
        form = {"format": "JSONL", "task": "SequenceLabeling", "uploadIds": [upload.text]}
        form |= {"column_data": "text", "column_label": "label", "encoding": "utf_8"}
        _, result = doccano_task(self._first, f"{self._path}/upload", **form)
        assert result == {"error": []}

        found = self._first.get(f"{self._path}/examples", limit=100)["results"]
        self._examples = {
            example["meta"]["semisum"]["id"]: f"{self._path}/examples/{example['id']}"
            for example in found
        }
        types = self._first.get(f"{self._path}/span-types")
        self._types = {each["text"]: each["id"] for each in types}
        if "Law" not in self._types:  # the import makes a label only for the spans that it keeps
            self._types["Law"] = self._first.post(f"{self._path}/span-types", text="Law")["id"]

    def work(self):
        self._first.send("DELETE", self._imported_span(*story.REMOVED))
        law = {"label": self._types["Law"]}
        self._first.send("PATCH", self._imported_span(*story.RENAMED), json=law)
        self.mark(self._first, story.FIRST_MARKS)
        self.mark(self._second, story.SECOND_MARKS)

    def mark(self, user, marks):
        for document, words, name in marks:
            start, end = _offsets(document, words, self._count)
            span = {"start_offset": start, "end_offset": end, "label": self._types[name]}
            user.post(f"{self._examples[document]}/spans", **span)

    def approve(self, user, document):
        user.post(f"{self._examples[document]}/states")

    def export(self, only_approved=False):
        path = f"{self._path}/download"
        id, _ = doccano_task(self._first, path, format="JSONL", exportApproved=only_approved)
        return self._first.send("GET", f"{path}?taskId={id}").content

    def _imported_span(self, document, words):
        path = f"{self._examples[document]}/spans"
        wanted = _offsets(document, words, _utf16_units)
        spans = self._first.get(path)
        (id,) = (s["id"] for s in spans if (s["start_offset"], s["end_offset"]) == wanted)
        return f"{path}/{id}"


def in_label_studio(users, sent):
    """Its exports, by the names that they have in `written/`."""
    _, second = users
    project = LabelStudio(users, sent)
    project.work()
    files = {
        "worked.json": project.export(),
        "worked-min.json": project.export("JSON_MIN"),
        "worked.csv": project.export("CSV"),
    }
    project = LabelStudio(users, sent)
    project.update(second, "lease", keep=False)
    project.update(second, "memo", keep=True, marks=story.SECOND_MARKS[1:])
    project.update(second, "trip", keep=True)
    return files | {
        "updated.json": project.export(),
        "updated-min.json": project.export("JSON_MIN"),
    }


def in_doccano(users, sent):
    """Its exports, by the names that they have in `written/`."""
    _, second = users
    options = {
        "shared.zip": {"collaborative_annotation": True},
        "graphemes.zip": {"grapheme_mode": True},
        "no-overlaps.zip": {"allow_overlapping": False},
        "worked.zip": {},
    }
    files = {}
    for name, own in options.items():
        project = Doccano(users, sent, **own)
        project.work()
        files[name] = project.export()
    project.approve(second, "lease")
    project.approve(second, "memo")
    return files | {"approved.zip": project.export(only_approved=True)}
