"""A comparison's rows as text."""

import csv
import io
import json
from collections.abc import Callable

from semisum.evaluation.comparison import CONFIDENCE, Row
from semisum.formats.cells import escape_formula


def as_text(rows: list[Row]) -> str:
    width = max(len(row["method"]) for row in rows) + 2
    lines = [f"{'method':{width}}labeled  labels  avg. precision  precision  accuracy  ROUGE-2"]
    lines += (
        f"{row['method']:{width}}{100 * row['labeled_ratio']:6.3g}%{row['labels']:8.0f}  "
        f"{estimate(row, 'average_precision'):16}{row['precision']:<11.3f}{row['accuracy']:<10.3f}"
        f"{estimate(row, 'rouge2')}"
        for row in rows
    )
    seeds = rows[0]["seeds"]
    if seeds > 1:
        lines.append(f"Means over {seeds} seeds, with {CONFIDENCE:.0%} intervals.")
    return "\n".join(lines) + "\n"


def as_jsonl(rows: list[Row]) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    return escape_formula(value) if isinstance(value, str) else value


def estimate(row: Row, measure: str) -> str:
    margin = row[f"{measure}_margin"]
    return f"{row[measure]:.3f}" + ("" if margin is None else f" ± {margin:.3f}")


FORMATS: dict[str, Callable[[list[Row]], str]] = {"text": as_text, "jsonl": as_jsonl, "csv": as_csv}
