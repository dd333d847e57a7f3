"""sumy as its own command runs it. As a program: python -m benchmarks.with_sumy METHOD FILE..."""

import sys
import warnings
from importlib import import_module
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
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
    run = summarizer(method)
    tokenizer = OfflineTokenizer("english")
    return [run(PlaintextParser(text, tokenizer).document, 3) for text in texts]


if __name__ == "__main__":
    for summary in summarize(sys.argv[1], (Path(f).read_text("utf-8") for f in sys.argv[2:])):
        print(*summary, sep="\n")
