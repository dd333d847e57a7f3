"""Prints the seconds that sentence-transformers takes for a JSON list of texts.

python benchmarks/with_sentence_transformers.py MODEL TOKENS FILE

It has an environment of its own, because it needs an older `tokenizers` than semisum does.
"""

import json
import sys
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer

name, tokens, file = sys.argv[1:]
model = SentenceTransformer(name, device="cpu")
model.max_seq_length = int(tokens)
model.encode(["The first call is slower."])
texts = json.loads(Path(file).read_text(encoding="utf-8"))
start = time.perf_counter()
model.encode(texts)
print(time.perf_counter() - start)
