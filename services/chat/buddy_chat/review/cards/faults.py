"""What makes a definition unfit to be shown away from its page."""

import re

from buddy_chat.review.cards.frames import Framed
from buddy_chat.review.cards.names import TERM
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords, stem

# More than this is not taken in at a glance.
MAX_LENGTH = 300
MAX_CHINESE_LENGTH = 100
# A definition says this many things that its term does not. "An error in a program" fits
# one term, but "a property of a process" fits many, so a vague start needs more.
MIN_SAID = 2
MIN_SAID_IF_VAGUE = 3
MIN_SAID_IN_CHINESE = 4

_EMPTY = frozenset(
    keywords("one use describe certain given various several usually often like say")
)
_VAGUE = frozenset(
    keywords(
        "thing something kind type sort way property measure aspect concept idea notion example "
        "algorithm technique tool option case"
    )
)
_OPENS_ON_THE_PAST = re.compile(
    r"(?:it|its|they|their|that|both|here|then|thus|hence|therefore|so|also|again|now|next|finally"
    r"|instead|otherwise|however|similarly|likewise|indeed|moreover|further(?:more)?|conversely"
    r"|equivalently|analogously|namely|an ?other|other|but|and|or|such|each|this|these|those"
    r"|for (?:example|instance)|in (?:particular|addition|contrast|fact|other words)|because of"
    r"|the (?:other|result|second|third|last|rest|remaining|same|obtained|resulting)"
    r"|(?:if|when|since) (?:it|they))\b",
    re.I,
)
_POINTS_AWAY = re.compile(
    r"\b(?:this|these|above|below|here|previous|preceding|following|as follows|latter|former"
    r"|earlier|later|as before|(?:first|second|that) (?:case|option|example|version)"
    r"|(?:figure|fig\.|table|section|chapter|exercise|theorem|lemma|axiom|equation|page"
    r"|proposition|corollary)s? \(?(?-i:[A-Z]*\.?\d|[IVX]+\b)"
    r"|the (?:diagram|picture|figure|example|exercise|proof|theorem))\b"
    r"|[➊-➓]|\[\d+\]|https?:|\bet al\b|(?-i:\bI\b(?! ?[=∈])|\bmy\b|\bour\b)",
    re.I,
)
_THIS_IS_CALLED = re.compile(r"(?<=\. )(?:This|These)\b")
# A name out of a program, given as a likeness, is one of the book's examples.
_EXAMPLE = re.compile(r"\blike \w*_\w|__\w+__|\w\.(?:py|txt|csv)\b")
_OPINION = re.compile(
    r"(?:(?:an?|the|one of the) )?(?:very|really|most|more|best|good|great|useful|important|common"
    r"|powerful|popular|convenient|easy|another|example|alternative|same|similar|little|bit|only"
    r"|responsibility|reason|goal|subject|topic)\b",
    re.I,
)
_SYMBOL = re.compile(
    r"[=<>∈∠∡△→\u0370-\u03ff]|(?<![\w'’“-])(?:[B-HJ-Zb-z]|[A-Z]′)(?![\w'’-]|\.\w)|\[[A-Z]{2}"
)
_BRINGS_IN_SYMBOLS = re.compile(
    rf"(?:an?|two|three|given|if(?! \w(?: =|,| and))|let|for|we|{TERM}:|the {TERM} of an?)(?!\w)",
    re.I,
)
_NARROWS = re.compile(
    r" (?:that|which|whose|where|when|who|how|of|with|without|for|in|on|at|to|from|between|by"
    r"|\w+(?:ed|ing)|\w+ \w+) "
)
_GARBLED = re.compile(r"[\ufffd\ue001-\uf8ff\x00-\x08]|\w- \w|\b(\w{2,}) \1\b|\(cid:")
_FINISHED = re.compile(r"[.。][”\"’)]*$")
_DANGLING = re.compile(r"(?:\b(?:an?|the|of|and|or|to|that|is|by|as|if)|[,:;])$")
_CHATTER = re.compile(r"\b(?:just|like|you|your|we|basically|kind of|sort of|things?|stuff|oh)\b")
_RELATIVE = re.compile(r"\b(?:that|which|whose)\b")
_CHINESE_FAULT = re.compile(
    "[这那我你很最]|非常|伟大|重要|强烈|完全|相当|另[外一]"
    r"|[上下前后]面|[上下]述|如下|以下|[图表] ?\d|[？?！]"
)


def said(gist: str, names: frozenset[str]) -> frozenset[str]:
    """Give the stems of what a definition adds to the words of its term."""
    own = {stem(word) for name in names for word in name.split()}
    return frozenset(_content(gist)) - own - _VAGUE.intersection(_content(gist)[:1])


def has_symbols(text: str) -> bool:
    return bool(_SYMBOL.search(text))


def is_poor(text: str, framed: Framed, names: frozenset[str], *, spoken: bool) -> bool:
    """Judge a definition whose names are `TERM`."""
    if TERM in framed.gist or _GARBLED.search(text) or not _is_balanced(text):
        return True
    if has_han(framed.gist):
        is_thin = len(said(framed.gist, names)) < MIN_SAID_IN_CHINESE
        return is_thin or len(text) > MAX_CHINESE_LENGTH or bool(_CHINESE_FAULT.search(text))
    return (
        len(text) > MAX_LENGTH
        or (_is_chatter(text, framed) if spoken else _has_lost_its_start(text, framed))
        or _has_lost_its_end(text, framed)
        or _needs_its_page(text, framed)
        or _says_too_little(framed, names)
    )


def _is_chatter(text: str, framed: Framed) -> bool:
    """Speech is unplanned and often misheard, so only its most formal sentences will do."""
    return framed.frame != "copula" or bool(_CHATTER.search(text)) or not _RELATIVE.search(text)


def _has_lost_its_start(text: str, framed: Framed) -> bool:
    return framed.frame != "entry" and not (text[0].isupper() or text[0] in f'{TERM}“"')


def _has_lost_its_end(text: str, framed: Framed) -> bool:
    return bool(_DANGLING.search(text)) or not (framed.frame == "entry" or _FINISHED.search(text))


def _needs_its_page(text: str, framed: Framed) -> bool:
    return bool(
        _OPENS_ON_THE_PAST.match(text)
        or _POINTS_AWAY.search(_THIS_IS_CALLED.sub("", text))
        or _EXAMPLE.search(text)
        or (has_symbols(framed.gist) and not _BRINGS_IN_SYMBOLS.match(text))
    )


def _says_too_little(framed: Framed, names: frozenset[str]) -> bool:
    gist = framed.gist
    if framed.frame == "copula" and (_OPINION.match(gist) or not _NARROWS.search(gist)):
        return True
    is_vague = not _VAGUE.isdisjoint(_content(gist)[:1])
    formula = MIN_SAID * ("=" in gist)
    return len(said(gist, names)) + formula < (MIN_SAID_IF_VAGUE if is_vague else MIN_SAID)


def _content(gist: str) -> list[str]:
    return [word for word in keywords(gist) if word not in _EMPTY and (word[1:] or word.isdigit())]


def _is_balanced(text: str) -> bool:
    # A half-line or an interval opens with one kind of bracket and closes with the other.
    opened, closed = (sum(map(text.count, each)) for each in ("([（", ")]）"))
    return opened == closed and text.count("“") == text.count("”")
