"""Whether a sentence opens with words that point back to the one before it.

Words that often point nowhere are left out, such as "It" in "It is agreed that".
"""

import re

from semisum.core.outline import LIST_MARKER


def _any_of(phrases: str) -> str:
    return "(?:" + "|".join(phrase.strip() for phrase in phrases.split(",")) + r")\b"


# After "this", these name the document itself or the present.
_HERE_AND_NOW = _any_of(
    """agreements?, contract, amendment, addendum, lease, licen[sc]e, policy, terms, conditions,
    document, paper, article, report, study, work, research, thesis, book, letter, memo, e-?mail,
    message, chapter, section, clause, paragraph, page, site, website, appeal, meeting,
    morning, afternoon, evening, weekend, week, month, quarter, season, year, days"""
)
# A capital marks a defined term, as in "This Agreement". "Those who" points forward.
_DEMONSTRATIVE = (
    r"(?:This|These|That|Those)"
    rf"(?:['’]s\b| (?!(?:[\w-]+ )?{_HERE_AND_NOW}|(?:who|of|the|an?)\b)[a-z])"
)
_ENGLISH = _any_of(
    """Such(?! as), (?:Any|All|No|Each|Upon|In|For|If) such, If so, If not(?=\\W ), Doing so,
    (?:In|For) (?:this|that|either|these|those) (?:case|event|reason|way|purpose)s?, To this end,
    (?:The|Notwithstanding the) (?:foregoing|above|preceding), The (?:latter|same applies),
    However(?=\\W ), Nevertheless, Nonetheless, Otherwise, Instead(?! of), Therefore, Thus(?! far),
    Hence, Consequently, Accordingly, Thereafter, As a result(?! of), As such, Because of this,
    For (?:example|instance), In other words"""
)
_GERMAN = _any_of(
    """Dies, Das (?:gilt|bedeutet|heißt), Solche[mnrs]?, Daher, Deshalb, Deswegen, Dadurch, Dabei,
    Dazu, Hierzu, Hierfür, Hierbei, Andernfalls, Gleiches gilt, In diese[mn] (?:Fall|Fällen)"""
)
_FRENCH = _any_of(
    "Cela, Ceci, C['’]est pourquoi, Par conséquent, Dans ce cas, Toutefois, Cependant"
)
_SPANISH = _any_of("Esto, Eso, Por (?:eso|ello|lo tanto), En (?:tal|ese) caso, Sin embargo")
_CHINESE = "因此|所以|这意味着|也就是说"
_OPENINGS = (_DEMONSTRATIVE, _ENGLISH, _GERMAN, _FRENCH, _SPANISH, _CHINESE)
_POINTS_BACK = re.compile(rf"(?:(?:{LIST_MARKER}) ?)?[\"“]?(?:{'|'.join(_OPENINGS)})")
_OPENING_LENGTH = 80  # characters, which is more than any opening needs


def points_back(sentence: str) -> bool:
    opening = " ".join(sentence[:_OPENING_LENGTH].split())
    return _POINTS_BACK.match(opening) is not None
