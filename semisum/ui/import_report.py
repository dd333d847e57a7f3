"""What the last import did. It stays on its project's Documents page until it is dismissed."""

from collections.abc import Callable, Sequence

import streamlit as st

from semisum.formats.import_report import LeftOut, Report
from semisum.ui import downloads, frame

_SHOWN = 200  # lines of a list
_UNSCROLLED = 6


def show(name: str) -> None:
    opened = frame.open_project(name)
    if report := opened.report:
        with st.container(border=True):
            _outcome(report, name)
            parts = [item for item in report.skipped if isinstance(item, LeftOut)]
            wholes = [item for item in report.skipped if not isinstance(item, LeftOut)]
            _list(st.warning, "Skipped", wholes)
            _list(st.warning, "Parts left out", parts)
            _list(st.warning, "To check", report.doubtful)
            _list(st.info, "New questions", report.questions)
            _list(st.info, "Tables", report.tables)
            st.button("Dismiss", on_click=setattr, args=(opened, "report", None))


def _outcome(report: Report, name: str) -> None:
    of = f" of {report.offered:,}" if report.offered > len(report.added) else ""
    counts = [
        (len(report.added), f"Documents added: {len(report.added):,}{of}"),
        (report.labels, f"Labels added: {report.labels:,}"),
        (len(report.completed), f"Given audio or summaries: {len(report.completed):,}"),
    ]
    if done := [text for count, text in counts if count]:
        st.success(". ".join(done))
        st.page_link(frame.PAGES["Label"], label="Start labeling →", query_params={"project": name})
    else:
        st.error("No document was added.")


def _list(box: Callable[[str], object], title: str, lines: Sequence[object]) -> None:
    if lines:
        box(f"{title}: {len(lines):,}")
        with st.container(height=240 if len(lines) > _UNSCROLLED else "content", border=False):
            st.text("\n".join(map(str, lines[:_SHOWN])))
        if len(lines) > _SHOWN:
            whole = "".join(f"{line}\n" for line in lines)
            downloads.button("Download the whole list", lambda: whole, f"{title}.txt")
