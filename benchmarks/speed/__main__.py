"""Every finished feature, timed beside its peer in one run. It prints docs/benchmarks.md's table.

python -m benchmarks.speed CORPUS.jsonl.gz [--only NAME...] [--pdfs FOLDER] [--peer-python PATH]

The corpus needs references. It is cut or grown to the size that each measurement asks for.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.speed import (
    commands,
    growth,
    library,
    meaning,
    measuring,
    pages,
    questions,
    real_files,
)
from benchmarks.speed.bench import Bench

MEASUREMENTS = {
    "refit": library.refit,
    "import": library.import_and_reopen,
    "meaning": meaning.measure,
    "encoding": meaning.encoding,
    "searching": meaning.searching,
    "questions": questions.ten_beside_one,
    "table": pages.table,
    "figures": measuring.figures,
    "methods": library.methods,
    "sweep": library.sweep,
    "summarize": commands.summarize,
    "stream": commands.stream,
    "million": commands.million,
    "keys": pages.keys,
    "paint": pages.first_paint,
    "compare": pages.first_curves,
    "memory": pages.memory,
    "growth": growth.learner,
    "readers": growth.readers,
    "pdf": growth.pdf_folder,
    "upload": real_files.first_question,
    "jobs": real_files.by_a_model,
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus")
    parser.add_argument("--only", nargs="+", choices=MEASUREMENTS, default=MEASUREMENTS)
    parser.add_argument("--pdfs", type=Path, help="a folder, for the parts upload and jobs")
    parser.add_argument("--peer-python", help="one with sentence-transformers, for encoding")
    options = parser.parse_args()
    print("| Work | semisum | Beside | Its figure | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEMISUM_HOME"] = folder
        os.environ["SEMISUM_ENCODER"] = "none"  # but for the measurements that name one
        bench = Bench(options.corpus, Path(folder), options.pdfs, options.peer_python)
        for name in options.only:
            for row in MEASUREMENTS[name](bench):
                print(row, flush=True)


if __name__ == "__main__":
    main()
