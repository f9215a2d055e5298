"""How much a definition says: enough to be one, and enough to tell its term from others."""

import re

from buddy_chat.review.cards.frames import Framed
from buddy_chat.review.cards.names import mentions
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords, stem

# A definition says this many things that its term does not. "An error in a program" fits one
# term, but "a property of a process" fits many, so a vague one needs more.
MIN_SAID = 2
MIN_SAID_IF_VAGUE = 3
MIN_SAID_IN_CHINESE = 4
# Many things serve one purpose, so it takes more to know a term by its purpose alone.
MIN_SAID_OF_A_PURPOSE = 6

RELATIVE = re.compile(r"\b(?:that|which|whose|where|who)\b")

_EMPTY = frozenset(keywords("one use describe certain given various several usually often like"))
_VAGUE = frozenset(
    keywords(
        "thing something kind type sort way property characteristic measure aspect concept idea "
        "notion example algorithm technique tool option case"
    )
)
_OPINION = re.compile(
    r"(?:(?:an?|the|one of the) )?(?:very|really|most|more|best|good|great|useful|important|common"
    r"|powerful|popular|convenient|easy|another|example|alternative|same|similar|little|bit|only"
    r"|responsibility|reason|goal|subject|topic)\b",
    re.I,
)
_NARROWS = re.compile(
    r" (?:that|which|whose|where|when|who|how|of|with|without|for|in|on|at|to|from|between|by"
    r"|\w+(?:ed|ing)|\w+ \w+) "
)
_BARE = re.compile(r"an? \w+ of \w+$")
_LIKENESS = re.compile(r"an? \w+ (?:similar to|like) [^,]*$", re.I)
# An entry with a main verb is a remark under a heading.
_STATEMENT = re.compile(
    r"(?:(?!(?:that|which|whose|who|where|when|if|how|what|whether|we|you)\b)[\w’'-]+ )+(?:is|are) "
)
_THE_ONE = re.compile(r"The \W{1,3} is an? (?!.* \w+(?:ed|ing) )")
_ONE_OF_MANY = re.compile(r"one of (?:several|many|a few)\b", re.I)
_PURPOSE = re.compile(r"an? (?:way|\w+ (?:intended|meant|designed)) to ", re.I)


def said(gist: str, names: frozenset[str]) -> frozenset[str]:
    """Give the stems of what a definition adds to the words of its term."""
    own = {stem(word) for name in names for word in name.split()}
    return frozenset(_content(gist)) - own - _VAGUE.intersection(_content(gist)[:1])


def says_too_little(text: str, framed: Framed, names: frozenset[str]) -> bool:
    gist = framed.gist
    if has_han(gist):
        return len(said(gist, names)) < MIN_SAID_IN_CHINESE
    if _is_remark(text, framed):
        return True
    is_vague = (
        not _VAGUE.isdisjoint(_content(gist)[:1])
        or _BARE.match(gist)
        or any(_restates(gist, name) for name in names)
    )
    formula = MIN_SAID * ("=" in gist)
    return len(said(gist, names)) + formula < (MIN_SAID_IF_VAGUE if is_vague else MIN_SAID)


def fits_others(gist: str) -> bool:
    """Tell a definition that is true of its term, but from which the term cannot be told."""
    is_thin = len(_content(gist)) < MIN_SAID_OF_A_PURPOSE
    return bool(_ONE_OF_MANY.match(gist) or (is_thin and _PURPOSE.match(gist)))


def _is_remark(text: str, framed: Framed) -> bool:
    gist = framed.gist
    if framed.frame == "entry":
        return bool(_LIKENESS.match(gist) or _STATEMENT.match(gist))
    if framed.frame != "copula":
        return False
    # "The sun is a star with planets" tells of one thing, and does not mark it out.
    if _THE_ONE.match(text) and not RELATIVE.search(gist):
        return True
    return bool(_OPINION.match(gist) or _LIKENESS.match(gist)) or not _NARROWS.search(gist)


def _restates(gist: str, name: str) -> bool:
    return " " in name and all(mentions(gist, [word]) for word in name.split())


def _content(gist: str) -> list[str]:
    return [word for word in keywords(gist) if word not in _EMPTY and (word[1:] or word.isdigit())]
