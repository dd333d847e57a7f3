"""Average precision with no labels, beside each of sumy's methods that scores every sentence.

python -m benchmarks.no_labels CORPUS.jsonl.gz...
"""

import re
import sys

import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence

from benchmarks import tasks, with_sumy
from semisum.core.documents import Document
from semisum.evaluation.metrics import Evaluator, has_both_classes


class Words:
    """Splits Chinese too, which sumy's English tokenizer does not."""

    to_words = staticmethod(re.compile(r"[\u4e00-\u9fff]|[^\W\d_]+").findall)


def sumy_scores(method: str, documents: list[Document]) -> np.ndarray:
    summarizer = with_sumy.summarizer(method)

    def every_rating(sentences, _count, rating, *arguments):
        return [rating[s] if isinstance(rating, dict) else rating(s, *arguments) for s in sentences]

    summarizer._get_best_sentences = every_rating  # sumy itself returns only the best
    scores = []
    for document in documents:
        paragraph = Paragraph([Sentence(text, Words) for text in document.texts()])
        scores += summarizer(ObjectDocumentModel([paragraph]), 1)
    return np.nan_to_num(np.array(scores, dtype=float))


def main() -> None:
    for path in sys.argv[1:]:
        summarizer = tasks.load(path)
        corpus = summarizer.corpus
        truth = summarizer.corpus.references()
        evaluator = Evaluator(truth, corpus.bounds, has_both_classes(truth, corpus.bounds))
        systems = {"semisum": summarizer.rank().fit.scores}
        systems |= {method: sumy_scores(method, corpus.documents) for method in with_sumy.METHODS}
        results = (
            f"{n} {evaluator.average_precision(s[evaluator.rows]):.3f}" for n, s in systems.items()
        )
        print(path, *results, flush=True)


if __name__ == "__main__":
    main()
