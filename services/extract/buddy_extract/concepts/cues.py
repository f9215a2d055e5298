"""How a sentence shows that it is defining a phrase."""

import re
from enum import Enum

from buddy_extract.concepts.lexicon import ARTICLES, EMPTY_NOUNS, ORDINALS
from buddy_extract.concepts.parts import Part
from buddy_extract.concepts.phrases import Use, is_content


class Cue(Enum):
    """A pattern of definition. Its value is how far it can be trusted with no other evidence."""

    NAMED = 1.0  # ... is called a T.
    DECLARED = 0.95  # T is defined as ...; T refers to ...; we say that x is T if ...
    EQUATED = 0.7  # A T is a ...
    GLOSSED = 0.65  # ... a T, which is the ...
    APPOSED = 0.4  # ... a T, a ...; ... T; that is, ...
    CONCLUDED = 0.35  # ... is the T.
    DESCRIBED = 0.3  # A T measures ...
    LABELLED = 0.25  # T: ...


# How far either side of the phrase a pattern may reach, in characters.
REACH = 120
# "The molecule on which an enzyme acts is its substrate" needs a subject that says this much.
MIN_SUBJECT_WORDS = 5

_ARTICLE = r"(?:(?:an?|the|its|their) )?[“\"‘]?"
_ADVERB = r"(?:(?:also|often|sometimes|just|then|\w+ly) )?"
_ASIDE = (
    r"[”\"’]?(?: ?\([^()]{1,40}\)|, (?:or|denoted|written) [^,]{1,30},"
    r"|,? [^\Wa][\d\u0304′]?,?(?= ))?"
)
_OF_WHAT = r"(?: (?:of|between|for|in|on|at|from|with)(?: (?!that|which)[^\s,;:]+){1,7}?)?"
# "X is a good choice" and "X is the same" judge a thing, and do not say what it is.
_VERDICT = (
    r"(?:same|only|best|worst|good|bad|better|great|nice|big|bit|little|lot|few|most|more|less|very"
    r"|first|second|next|last|following|important|example|key|useful|common|popular|powerful|main"
    r"|topic|subject of|well-known|famous|obvious)\b"
)
_GENUS = rf"(?!also){_ADVERB}(?:an?|the|any|one of|when|how|anything|something) (?!{_VERDICT})\S"
_PASSIVE = r"called|termed|known as|referred to as|said to be"
_WE_CALL = (
    r"(?:we|I|let us|let['’]s|\w+(?:ists|ians))(?:['’]ll| will| shall| might)? "
    rf"{_ADVERB}call"
)
# One also calls a friend or a function, so the verb needs the thing that gets the name.
_ACTIVE = (
    rf"(?:what|which) {_WE_CALL}|{_WE_CALL}(?: (?:it|them|this|these)|(?= [“\"])"
    r"| (?:this|these|such|the)(?: an?)?(?: [\w-]+){1,2}(?= (?:an?|the) | [“\"]))"
)
_OTHER_NAME = rf"(?:(?:[\w-]+ ){{0,2}}[\w-]+[”\"]?,? \(?or {_ADVERB}{_ARTICLE})?"

# What comes before the phrase.
_NAMING = re.compile(rf"\b(?:{_PASSIVE}|{_ACTIVE}) {_ADVERB}{_ARTICLE}{_OTHER_NAME}$", re.I)
_NAMING_HINT = re.compile(r"call|termed|known as|to as|said to")
_DEFINE = re.compile(rf"\b(?:defines?|by|the (?:term|word)) {_ARTICLE}$", re.I)
_COPULA = re.compile(rf"\b(?:is|are) {_ARTICLE}$")
_WE_SAY = re.compile(rf"\b[Ww]e (?:will )?say (?:\S+ ){{1,7}}(?:is|are) {_ARTICLE}$")
_CLAUSE_OPENING = re.compile(
    rf"(?:^\W*|[,;:.] |\b(?:and|while|whereas|recall that) (?=an? |the ))"
    rf"(?:the (?:term|word) )?{_ARTICLE}$",
    re.I,
)
# In "Without oxygen, the cycle stops" the comma ends an opening clause, not a term to be glossed.
_OPENING_CLAUSE = re.compile(
    r"\W*(?:in|on|at|for|with|without|if|when|as|to|after|before|by|given|like|unlike|since|because"
    r"|while|although|from|during|once|under|\w+ing)\b[^,]*$",
    re.I,
)

# What comes after it.
_DEFINED_AS = re.compile(
    rf"{_ASIDE}{_OF_WHAT} (?:(?:is|are|can be|may be) {_ADVERB}defined (?:as|to be|by)"
    r"|refers? to|is (?:the|a) (?:name|term) (?:for|given))\b"
)
_AS = re.compile(rf"{_ASIDE}{_OF_WHAT},? (?:as|to be|we mean|to (?:refer to|mean|describe)) ")
_IF = re.compile(r"[”\"]?(?: (?:of|to|with) [^,]{1,20})?,? (?:if|when|iff|provided)\b")
_IS_A = re.compile(
    rf"{_ASIDE}(?:{_OF_WHAT} (?:is|are) {_GENUS}| (?:means|denotes) (?!that)"
    r"| are (?!not\b)(?:[\w-]+ ){0,3}[\w-]+s (?:that|which|of|whose)\b)"
)
# After a term in bold or italics, any statement of what it is will do.
_IS = re.compile(
    rf"(?: or(?: [\w-]+){{1,3}}?)?{_ASIDE}{_OF_WHAT} (?:is|are) "
    rf"(?!(?:(?:an?|the) )?{_VERDICT}|(?:not|also|often|\w+ed|\w+ly)\b)"
    r"(?:an?|the|another|one|two|half|what)\b|,? (?:denoted [^,]{1,20} and )?defined (?:as|by)\b"
)
_WHICH_IS = re.compile(rf"{_ASIDE},[”\"]? which (?:is|are) {_GENUS}")
_A_THING_THAT = re.compile(
    rf"{_ASIDE}(?:, | ?[—–] ?)(?:an?|the) (?!{_VERDICT})(?:[\w-]+ ){{1,3}}(?:that|of|which|whose) "
)
_THAT_IS = re.compile(
    rf"{_ASIDE}(?:[,;][”\"]? (?:that is|i\.e\.|meaning|which (?:\w+s|are)(?! why| the topic)"
    r"|where|in which|an?)\b|: \w| ?[—–] ?\w| \(\w+ \w+ \w)"
)
_LABEL = re.compile(rf"{_ASIDE}(?::| ?—| [–-]) ?\w")
_DOES = re.compile(
    rf"{_ASIDE}{_OF_WHAT} (?:(?:measure|describe|represent|state|occur|happen|consist|indicate|show"
    r"|contain|express|arise|say|map|assert|tell|mean)s?|quantif(?:y|ies)|specif(?:y|ies)"
    r"|(?:is|are) (?:made|formed|composed))\b"
)
_CLAUSE_END = re.compile(r"[”\"]?(?:[.;,]| \(| (?:of|to)\b|$)")
_SENTENCE_END = re.compile(r"[”\"]?\.?[”\"]?$")


def cue_of(use: Use) -> Cue | None:
    """Name the strongest pattern by which the sentence defines the phrase, if any does."""
    if use.sentence.is_heading or use.is_miscut or use.sentence.text.endswith("?"):
        return None
    cue = _by_pattern(use)
    return cue if cue and not (_is_adverb(use) or labels_exercise(use)) else None


def _by_pattern(use: Use) -> Cue | None:
    text = use.sentence.text
    before, after = text[max(0, use.start - REACH) : use.start], text[use.end : use.end + REACH]
    if not use.runs_on and _NAMING_HINT.search(before) and _NAMING.search(before):
        # In "we call the gap a shortage", the gap is what gets the name.
        return None if use.after and use.after.key in ARTICLES else Cue.NAMED
    if not use.mark and _is_vague(use):
        return None
    # Every other pattern looks back only a few words.
    near = max(0, len(before) - 24)
    if (cue := _as_subject(use, after)) and _CLAUSE_OPENING.search(before, near):
        return cue
    if use.runs_on:
        return None
    if _AS.match(after) and (verb := _DEFINE.search(before, near)):
        return Cue.DECLARED if verb[0][:2].lower() != "by" or "we mean" in after else None
    if _COPULA.search(before, near) and (cue := _as_predicate(use, before, after)):
        return cue
    return _by_gloss(use, before, after)


def labels_exercise(use: Use) -> bool:
    """Tell whether a phrase only heads an item in the story that an exercise tells."""
    in_exercise = use.sentence.part is Part.EXERCISES
    return in_exercise and use.first == 0 and use.sentence.text.startswith(":", use.end)


def _is_adverb(use: Use) -> bool:
    """Tell "or briefly" from "or an assembly" and "Supply is ..."."""
    has_article = use.before is not None and use.before.key in ARTICLES
    opens = use.first == 0 and use.after is not None
    return use.words[0].text.endswith("ly") and not (use.mark or has_article or opens)


def _is_vague(use: Use) -> bool:
    """Tell "the result is a ..." and "the second line is a ..." from a term being defined."""
    first = use.sentence.words[use.first].key
    # A sentence that opens in lower case opens with a name from a program.
    if use.start == 0 and use.text.isalpha() and use.text.islower():
        return True
    # "The term moraine refers to" is not about a "term moraine", though "term frequency" exists.
    if first == "term" and use.after is not None and use.after.key in ("refer", "mean"):
        return True
    if first in ORDINALS or (use.last - use.first == 1 and first in EMPTY_NOUNS):
        return True
    return use.before is not None and is_content(use.before) and use.before.key != "term"


def _as_subject(use: Use, after: str) -> Cue | None:
    if _DEFINED_AS.match(after):
        return Cue.DECLARED
    if _IS_A.match(after):
        # In "The square root of variance is the *standard deviation*" the subject is the meaning.
        ending = use.sentence.words[-1]
        return Cue.EQUATED if use.mark or ending.style not in ("bold", "italic") else None
    if use.first == 0 and _LABEL.match(after):
        return Cue.LABELLED
    if use.is_emphasised and _IS.match(after):
        return Cue.EQUATED
    return Cue.DESCRIBED if _DOES.match(after) else None


def _as_predicate(use: Use, before: str, after: str) -> Cue | None:
    said = _WE_SAY.search(before)
    if _IF.match(after) and (use.mark or said):
        return Cue.DECLARED
    if said and before.startswith("If ") and _CLAUSE_END.match(after):
        return Cue.DECLARED
    if gloss := _by_gloss(use, before, after):
        return gloss
    if use.is_emphasised:
        return Cue.CONCLUDED if _CLAUSE_END.match(after) else None
    definite = before.endswith(("the ", "its ", "their ")) and use.first > MIN_SUBJECT_WORDS
    described = definite and use.sentence.text.startswith("The ")
    return Cue.CONCLUDED if described and _SENTENCE_END.match(after) else None


def _by_gloss(use: Use, before: str, after: str) -> Cue | None:
    if _WHICH_IS.match(after):
        return Cue.GLOSSED
    if use.mark and _THAT_IS.match(after):
        return Cue.APPOSED
    if _A_THING_THAT.match(after) and not _OPENING_CLAUSE.match(before):
        return Cue.APPOSED
    return None
