"""What makes a definition unfit to be shown away from its page."""

import re

from buddy_chat.review.cards.frames import Framed
from buddy_chat.review.cards.names import TERM
from buddy_chat.review.cards.substance import RELATIVE, says_too_little
from buddy_shared.text.chinese import has_han

# More than this is not taken in at a glance.
MAX_LENGTH = 300
MAX_CHINESE_LENGTH = 100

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
_SYMBOL = re.compile(
    r"[=<>∈∠∡△→\u0370-\u03ff]|(?<![\w'’“-])(?:[B-HJ-Zb-z]|[A-Z]′)(?![\w'’-]|\.\w)|\[[A-Z]{2}"
)
_BRINGS_IN_SYMBOLS = re.compile(
    rf"(?:an?|two|three|given|if(?! \w(?: =|,| and))|let|for|we|{TERM}:|the {TERM} of an?)(?!\w)",
    re.I,
)
_GREEK_CAPITAL = re.compile(r"[Γ-Ω]")
# The last line has what a PDF leaves of a fraction, an index and a stacked sign: π2, d1(, ∼=.
_GARBLED = re.compile(
    r"[\ufffd\ue001-\uf8ff\x00-\x08]|\w- \w|\b(\w{2,}) \1\b|\(cid:"
    r"|[α-ω]\d|\b[a-z]\d\(|∼ ?[∼=]"
)
_FINISHED = re.compile(r"[.。][”\"’)]*$")
_DANGLING = re.compile(r"(?:\b(?:an?|the|of|and|or|to|that|is|by|as|if)|[,:;])$")
_CHATTER = re.compile(r"\b(?:just|like|you|your|we|basically|kind of|sort of|things?|stuff|oh)\b")
_CHINESE_FAULT = re.compile(
    "[这那我你很最]|非常|伟大|重要|强烈|完全|相当|另[外一]"
    r"|[上下前后]面|[上下]述|如下|以下|[图表] ?\d|[？?！]"
)


def has_symbols(text: str) -> bool:
    return bool(_SYMBOL.search(text))


def is_clean(text: str) -> bool:
    """Tell whether words that follow a definition can be shown with it."""
    return not (_POINTS_AWAY.search(text) or _GARBLED.search(text))


def is_poor(text: str, framed: Framed, names: frozenset[str], *, spoken: bool) -> bool:
    """Judge a definition whose names are `TERM`."""
    if TERM in framed.gist or _GARBLED.search(text) or not _is_balanced(text):
        return True
    if says_too_little(text, framed, names):
        return True
    if has_han(framed.gist):
        return len(text) > MAX_CHINESE_LENGTH or bool(_CHINESE_FAULT.search(text))
    return (
        len(text) > MAX_LENGTH
        or (_is_chatter(text, framed) if spoken else _has_lost_its_start(text, framed))
        or _has_lost_its_end(text, framed)
        or _needs_its_page(text, framed)
    )


def _is_chatter(text: str, framed: Framed) -> bool:
    """Speech is unplanned and often misheard, so only its most formal sentences will do."""
    return framed.frame != "copula" or bool(_CHATTER.search(text)) or not RELATIVE.search(text)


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
        or not all(_is_introduced(each, text) for each in _GREEK_CAPITAL.findall(text))
    )


def _is_introduced(symbol: str, text: str) -> bool:
    """Tell "the circle Ω" and "Ω is a circle" from a bare "in Ω"."""
    by_a_noun = rf"\b(?:an?|the) (?:[\w-]+ ){{1,2}}(?<! in )(?<! of ){symbol}"
    return bool(re.search(rf"{by_a_noun}|\b(?:if|let|where|and) {symbol} (?:is|be) ", text, re.I))


def _is_balanced(text: str) -> bool:
    # A half-line or an interval opens with one kind of bracket and closes with the other.
    opened, closed = (sum(map(text.count, each)) for each in ("([（", ")]）"))
    return opened == closed and text.count("“") == text.count("”")
