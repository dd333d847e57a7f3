"""Summaries by sumy. As a program: python -m benchmarks.with_sumy raw|split METHOD FILE..."""

import re
import sys
import warnings
from importlib import import_module
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.utils import get_stop_words

# KL is slower still, Edmundson needs word lists, and Random reads nothing.
METHODS = ["lex_rank", "text_rank", "lsa", "luhn", "reduction", "sum_basic"]


class OfflineTokenizer(Tokenizer):
    """NLTK's tokenizers, without the list of abbreviations that it would download."""

    def _get_sentence_tokenizer(self, language):
        return PunktSentenceTokenizer()

    def _get_word_tokenizer(self, language):
        return NLTKWordTokenizer()


def summarizer(method: str):
    warnings.simplefilter("ignore")
    name = method.title().replace("_", "") + "Summarizer"
    found = getattr(import_module(f"sumy.summarizers.{method}"), name)(Stemmer("english"))
    found.stop_words = get_stop_words("english")
    return found


def summarize(method: str, texts) -> list:
    """As its own command runs it."""
    run = summarizer(method)
    tokenizer = OfflineTokenizer("english")
    return [run(PlaintextParser(text, tokenizer).document, 3) for text in texts]


class QuickTokenizer:
    """Far quicker than NLTK's."""

    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def of_split(method: str, texts) -> list:
    """sumy at its fastest: each text has a sentence on each line."""
    run = summarizer(method)
    tokenizer = QuickTokenizer()
    documents = ([Sentence(line, tokenizer) for line in text.split("\n")] for text in texts)
    return [run(ObjectDocumentModel([Paragraph(sentences)]), 3) for sentences in documents]


if __name__ == "__main__":
    how, method, *files = sys.argv[1:]
    work = {"raw": summarize, "split": of_split}[how]
    for summary in work(method, (Path(file).read_text("utf-8") for file in files)):
        print(*summary, sep="\n")
