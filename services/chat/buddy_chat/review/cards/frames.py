"""The ways in which English and Chinese say what a term means.

Only what fits a frame becomes a card: a sentence can be about a thing in endless ways, but
defines it in few. Each frame is matched against a text whose names are `TERM`.
"""

import re
from dataclasses import dataclass
from typing import Literal

from buddy_chat.review.cards.names import TERM

Frame = Literal["entry", "copula", "naming", "quality"]


@dataclass(frozen=True)
class Framed:
    """`gist` is the words that do the defining. `subject` is what a quality is said of."""

    frame: Frame
    gist: str
    subject: str = ""


_NAME = rf"[“\"‘「`]?{TERM}[,.]?[”\"’」`]?"
_A = r"(?:(?:an?|the) )?"
_OFTEN = r"(?:(?:also|often|usually|sometimes|commonly|simply|then) )?"
_CALLED = rf"(?:is|are|will be) {_OFTEN}(?:called|known as|said to be|termed|referred to as)"
_IF = r"(?:if|when|whenever|provided|because)\b"
# Any other word after the name would make it part of a longer one.
_WHOLE = rf"(?= ?[,.;:(]|$| (?:{_IF}|(?:of|to|on|in|at|for|with|and|between)\b)| (?-i:[A-Z]+)\b)"
_CLAUSE_END = re.compile(
    r";|(?<=[a-z]{2}): (?=the )|\.(?: |$)"
    r"|, (?:so|but|although|whereas|while|and (?:an?|the|each|in|it))\b"
)

_ENTRY = re.compile(rf"{TERM}: (?P<gist>.+)", re.S)
_NO_ENTRY = re.compile(
    r"(?:during|in|if|when|for|to (?:see|get)|as|at|by|with|after|before|once|since|there|we|you"
    r"|see|same)\b",
    re.I,
)
_COPULA = re.compile(
    rf"(?:(?:in|like|by|for|given) [^,;]+, )?{_A}(?:(?:term|word) )?{_NAME}"
    r"(?: (?:of|for|between|in|on) (?:an?|two|the) [^,;]{1,40}?)? "
    r"(?:(?:is|are) (?:defined (?:as|to be) )?(?=(?:an?|the|one|any|\w+s (?:that|which|whose)) )"
    r"|(?:means|refers to|is defined as) )(?P<gist>.+)",
    re.I | re.S,
)
_NAMING = re.compile(
    rf"(?P<before>.+?) {_CALLED} (?P<article>{_A}){_NAME}{_WHOLE}(?P<after>.*)", re.I | re.S
)
_WE_SAY = re.compile(
    rf"(?P<before>.*?)\bwe (?:will )?(?:say (?:that )?|call )(?P<subject>[^,;]+?) "
    rf"(?:(?:is|are) )?(?P<article>{_A}){_NAME}{_WHOLE}(?P<after>.*)",
    re.I | re.S,
)
_IS_IF = re.compile(
    rf"(?P<before>(?:an?|two) [^,;]+?) (?:is|are) (?P<article>(?:an? )?){_NAME}"
    rf"(?P<after> {_IF}.+|[.;].*|$)",
    re.I | re.S,
)
_IN_PASSING = re.compile(rf"(?P<before>[^;]+?[a-hj-rtv-z]s),? called {_NAME}(?:[,.].*)?", re.S)
_ASIDE = re.compile(
    rf"(?:(?:kind|example) of (?:an? )?|(?<!\bof )(?<!\bin )\b(?:an?|the) ){_NAME}"
    r"(?:,? which (?:is|are)|[;,] that is,) (?P<gist>(?:an?|the|any) [^;:]+?\.)(?: |$)",
    re.I,
)
_THIS_IS = re.compile(r"(?P<first>.+\.) (?:This|These|Such)(?: an?)?(?: \w+)?", re.S)
_SUBJECT = re.compile(r"(?i:an?|two|three) [a-z-]{3,}(?: [a-z-]{3,})?")
_RESTRICTS = re.compile(r" (?:that|which|whose|with|within|where|who|from|and|can|has)$")

_ZH_COPULA = re.compile(
    rf"{_NAME} ?(?:[(（][^)）]*[)）] ?)?(?:是指|指的是|是|[:：])"
    r"(?P<gist>[^。]*(?:的|一[个种套组])[^。]*)。"
)
_ZH_NAMING = re.compile(rf"(?P<gist>[^。]+的[^。]+?)，?被?(?:称为|称作|叫做|叫作) ?{_NAME} ?。")


def lifted(text: str) -> str | None:
    """Make a glossary's entry of a definition that is an aside in a sentence on something else."""
    aside = _ASIDE.search(text)
    return f"{TERM}: {aside['gist'][0].upper()}{aside['gist'][1:]}" if aside else None


def english(text: str) -> Framed | None:
    if entry := _ENTRY.fullmatch(text):
        gist = entry["gist"]
        return None if _NO_ENTRY.match(gist) else Framed("entry", _first_clause(gist))
    if copula := _COPULA.fullmatch(text):
        return Framed("copula", _first_clause(copula["gist"]))
    if named := _NAMING.fullmatch(text) or _IS_IF.fullmatch(text):
        return _named(named, named["before"], named["before"])
    if said := _WE_SAY.fullmatch(text):
        return _named(said, said["before"] + said["subject"], said["subject"])
    if passing := _IN_PASSING.fullmatch(text):
        return Framed("naming", passing["before"]) if ". " not in text else None
    return None


def chinese(text: str) -> Framed | None:
    if copula := _ZH_COPULA.fullmatch(text):
        return Framed("copula", copula["gist"])
    named = _ZH_NAMING.fullmatch(text)
    return Framed("naming", named["gist"]) if named else None


def _named(match: re.Match[str], before: str, subject: str) -> Framed | None:
    if ". " in before:
        pointed = _THIS_IS.fullmatch(before)
        if not pointed:
            return None
        before = pointed["first"]
    # "..., which is called" names what the sentence happened to reach.
    if before.endswith((" which", " that")):
        return None
    # The clause before counts only where it names the term's counterpart.
    if ";" in before and not re.search(_CALLED, before):
        before = before.rpartition(";")[2]
    after = _first_clause(match["after"])
    condition = after if re.search(rf"\b{_IF}", after) else ""
    is_said_to_be = match.re is not _NAMING or "said to be" in match[0]
    if match["article"] or not (is_said_to_be or " if " in condition):
        return Framed("naming", before + condition)
    of = _SUBJECT.match(subject)
    return Framed("quality", before + condition, _RESTRICTS.sub("", of[0]) if of else "")


def _first_clause(text: str) -> str:
    return _CLAUSE_END.split(text, maxsplit=1)[0]
