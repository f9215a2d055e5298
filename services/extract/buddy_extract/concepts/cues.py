"""How a sentence shows that it is defining a phrase."""

import re
from enum import Enum

from buddy_extract.concepts.phrases import Use, is_content


class Cue(Enum):
    """A pattern of definition. Its value is how far it can be trusted with no other evidence."""

    NAMED = 1.0  # ... is called a T.
    DECLARED = 0.95  # T is defined as ...; T refers to ...; we say that x is T if ...
    EQUATED = 0.7  # A T is a ...
    GLOSSED = 0.6  # ... a T, which is the ...
    LABELLED = 0.5  # T: ...
    DESCRIBED = 0.35  # A T measures ...
    CONCLUDED = 0.3  # ... is the T.


# How far either side of the phrase a pattern may reach, in characters.
REACH = 120

_ARTICLE = r"(?:(?:an?|the|its|their) )?[“\"‘]?"
_ADVERB = r"(?:(?:also|often|sometimes|just|then|\w+ly) )?"
_NAMING = r"\b(?:called|termed|known as|referred to as|said to be|call (?:\w+ ){0,3}?)"
_ASIDE = r"[”\"’]?(?: ?\([^()]{1,40}\)|, (?:or|denoted|written) [^,]{1,30},|,? [^\Wa]\d?,?(?= ))?"
_COMPLEMENT = r"(?: (?:of|between|for|in|on|at|from) (?:(?!that|which)[^\s,;:]+ ){0,5}?[^\s,;:]+)?"
# "X is a good choice" and "X is the same" judge a thing, and do not say what it is.
_VERDICT = (
    r"(?:same|only|best|worst|good|bad|better|great|nice|bit|little|lot|few|most|more|less|very"
    r"|first|second|next|last|following|important|example|key|useful|common|popular|powerful)\b"
)
_GENUS = rf"{_ADVERB}(?:an?|the|any|one of|what|when|how|anything|something) (?!{_VERDICT})\S"

_AFTER_NAMING = re.compile(
    rf"{_NAMING} ?{_ADVERB}{_ARTICLE}(?:(?:[\w-]+ ){{0,2}}[\w-]+[”\"]?,? or {_ARTICLE})?$", re.I
)
_AFTER_DEFINE = re.compile(rf"\b(?:define[sd]?|by|the term) {_ARTICLE}$", re.I)
_AFTER_COPULA = re.compile(rf"\b(?:is|are) {_ARTICLE}$")
_AS_SUBJECT = re.compile(
    rf"(?:^\W*|[,;:.] |\b(?:and|while|whereas) (?=an? |the )){_ARTICLE}$", re.I
)
_DEFINED_AS = re.compile(
    rf"{_ASIDE}{_COMPLEMENT} (?:(?:is|are|can be) {_ADVERB}defined (?:as|to be|by)"
    r"|refers? to|means(?! that)|denotes|is (?:the|a) (?:name|term) (?:for|given))\b"
)
_WE_MEAN = re.compile(rf"{_ASIDE}{_COMPLEMENT},? (?:as|to be|we mean) ")
_IF = re.compile(r"[”\"]?(?: (?:to|with) [^,]{1,20})?,? (?:if|when|iff|provided)\b")
_IS_A = re.compile(rf"{_ASIDE}{_COMPLEMENT} (?:is|are) {_GENUS}")
_ARE_THINGS = re.compile(rf"{_ASIDE} are (?!not\b)(?:[\w-]+ ){{0,3}}[\w-]+s (?:that|which|of|in)\b")
_WHICH_IS = re.compile(
    rf"{_ASIDE}(?:,[”\"]? (?:which|that) (?:(?:is|are) {_GENUS}|means\b)"
    r"|[,;] (?:that is|i\.e\.|meaning),? | ?[—–] ?(?:an?|the) )"
)
_APPOSITION = re.compile(
    rf"{_ASIDE}(?:[,:] (?:an?|the) \w|, which (?:is|are|\w+s) |, (?:where|in which) | \(\w+ \w+ \w)"
)
_LABEL = re.compile(rf"{_ASIDE}(?::| ?—| [–-]) ?\w")
_DOES = re.compile(
    rf"{_ASIDE}{_COMPLEMENT} (?:(?:measure|describe|represent|state|occur|happen|consist|indicate"
    r"|contain|express|involve|arise|say|map|assert|hold|tell)s?|quantif(?:y|ies)|specif(?:y|ies)"
    r"|(?:is|are) (?:made|formed|composed|used|intended))\b"
)
_ENDS = re.compile(r"[”\"]?(?:[.;]|,| \(| of\b|$)")


def cue_of(use: Use) -> Cue | None:
    """Name the strongest pattern by which the sentence defines the phrase, if any does."""
    sentence = use.sentence
    if sentence.is_heading or sentence.text.endswith("?"):
        return None
    if not use.mark and is_content(use.before):
        return None
    before = sentence.text[max(0, use.start - REACH) : use.start]
    after = sentence.text[use.end : use.end + REACH]
    whole = bool(use.mark) or not is_content(use.after)
    if whole and ("call" in before or "term" in before or " as " in before or "said" in before):
        if _AFTER_NAMING.search(before):
            return Cue.NAMED
    tail = before[-24:] if use.start > 24 else before
    opening = _AS_SUBJECT.search(tail)
    if opening and (
        use.start <= 24 or opening.start() > 0 or not tail[0].isalnum() and tail[0] != " "
    ):
        if cue := _as_subject(after, opens=use.first == 0):
            return cue
    return _as_object(use, before, after) if whole else None


def _as_subject(after: str, *, opens: bool) -> Cue | None:
    if _DEFINED_AS.match(after):
        return Cue.DECLARED
    if _IS_A.match(after) or _ARE_THINGS.match(after):
        return Cue.EQUATED
    if opens and _LABEL.match(after):
        return Cue.LABELLED
    return Cue.DESCRIBED if _DOES.match(after) else None


def _as_object(use: Use, before: str, after: str) -> Cue | None:
    tail = before[-24:]
    if _WE_MEAN.match(after) and (verb := _AFTER_DEFINE.search(tail)):
        if not verb.group().lower().startswith("by") or "we mean" in after:
            return Cue.DECLARED
    predicate = _AFTER_COPULA.search(tail)
    if predicate and _IF.match(after) and (use.mark or "say" in before):
        return Cue.DECLARED
    if _WHICH_IS.match(after):
        return Cue.GLOSSED
    if use.is_emphasised and _APPOSITION.match(after):
        return Cue.GLOSSED
    if predicate and use.is_emphasised and _ENDS.match(after):
        return Cue.CONCLUDED
    return None
