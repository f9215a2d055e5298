"""How a speaker defines a phrase, in sentences whose ends may be only guesses."""

import re

from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.lexicon import NO_SUBJECT
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.quotable import Quotable
from buddy_shared.contracts.concepts import Quote
from buddy_shared.text.terms import words

# How far either side of the phrase a pattern may reach, in characters.
REACH = 80
# A definition says this many things besides the term.
MIN_CONTENT_WORDS = 2
# In characters: a quote takes in a neighbouring sentence while it is shorter than the first.
FULL_LENGTH = 90
MAX_LENGTH = 300
# How much of a run-on sentence before "is called …" is likely to be about what gets the name.
NAMED_LEAD = 160

_HEDGE = r"(?:(?:just|really|basically|simply|essentially|actually|also|kind of|sort of|like) )*"
_ARTICLE = r"(?:(?:an?|the) )?[“\"]?"
_VERDICT = (
    r"(?:same|only|best|good|bad|better|great|nice|big deal|bit|little bit|lot|few|most|more"
    r"|less|very|first|pretty|really|second|next|last|important|example|useful|handy|common|one)\b"
)

# What comes before the phrase.
_NAMING = re.compile(
    rf"\b(?:(?:is|are|['’]s|something|things?|also|often|usually|sometimes|program|command|tool) "
    rf"{_HEDGE}(?:called|known as|referred to as)"
    rf"|(?:what we|we(?:['’]ll)?) (?:\w+ly )?call(?: (?:it|them|(?:this|that)(?= an? | the )))?"
    rf"|(?:concept|notion) of) {_ARTICLE}$",
    re.I,
)
# "This tree is a ..." is about one tree, and in "the top of a tree is ..." it is no subject.
_NO_SUBJECT = re.compile(
    r"\b(?:this|that|these|those|my|your|our|its|their|each|every|of|in|on|for|to|with|from|at|by"
    rf"|inside|within|under|if|when|whether|because|what|which|where) {_ARTICLE}$",
    re.I,
)
_RECALLED = re.compile(rf"\b(?:remember|recall|note|is) that {_ARTICLE}$", re.I)
_THINK_OF = re.compile(rf"\b(?:think of|define) {_ARTICLE}$", re.I)
_WHAT_IS = re.compile(rf"\bwhat(?: is| are|['’]s) {_ARTICLE}$", re.I)
_OPENING = re.compile(rf"(?:(?:think of|define|what(?: is| are|['’]s)) )?\b{_ARTICLE}$", re.I)

# What comes after it.
_DECLARED = re.compile(r"[”\"]? (?:(?:is|are) defined as|refers to|stands for|is short for) ")
_AS = re.compile(r"[”\"]?,? (?:as|to be) ")
_EQUATED = re.compile(
    rf"[”\"]?(?:,? which)? (?:(?:is|are) {_HEDGE}(?:(?:an?|any|the) (?!{_VERDICT})\w"
    r"|(?:something|anything|where|when|how) |you can think of"
    r"|(?:[\w-]+ ){0,3}[\w-]+s (?:that|which|from|of)\b)|means (?!that))"
)
_NAMES_ANOTHER = re.compile(r"(?: \S+){2,4} called ")
_DESCRIBED = re.compile(
    rf" {_HEDGE}(?:(?:lets|allows) you|(?:is|are) used (?:to|for)|takes|measures|describes) "
)
_CHATTY = re.compile(
    r"\?|\b(?:I|[Mm]y|me|[Ll]et['’]s|going to|gonna|here|questions?|office hours)\b"
)
_POINTS = re.compile(r"\W*(?:\S+ ){0,2}(?:this|these|that|those|it|they)\b", re.I)


def cue_of(use: Use) -> Cue | None:
    text = use.sentence.text
    before, after = text[max(0, use.start - REACH) : use.start], text[use.end : use.end + REACH]
    if use.is_whole and _NAMING.search(before):
        return Cue.NAMED
    if _THINK_OF.search(before) and _AS.match(after):
        return Cue.EQUATED
    if use.is_whole and _WHAT_IS.search(before) and not after.startswith((" of", " for", " in")):
        return Cue.APPOSED
    is_compound_end = use.before is not None and not use.is_whole
    if is_compound_end or (_NO_SUBJECT.search(before) and not _RECALLED.search(before)):
        return None
    if _DECLARED.match(after):
        return Cue.DECLARED
    if _EQUATED.match(after) and not _NAMES_ANOTHER.match(after):
        # "The author is a ..." is more often about some one thing than about its kind.
        return Cue.APPOSED if before.lower().endswith("the ") else Cue.EQUATED
    return Cue.DESCRIBED if _DESCRIBED.match(after) else None


def quote_definition(use: Use, cue: Cue, sentences: list[Sentence]) -> Quote | None:
    """Quote from the term on, or around it where the meaning is given before the name."""
    sentence, page = use.sentence, use.sentence.passage.page
    start, end = sentence.offset, sentence.offset + len(sentence.text)
    before, after = (_neighbour(sentence, step, sentences) for step in (-1, 1))
    if cue is not Cue.NAMED:
        opening = _OPENING.search(sentence.text, 0, use.start)
        start += opening.start() if opening else use.start
    elif use.start > NAMED_LEAD:
        start += sentence.text.find(" ", use.start - NAMED_LEAD) + 1
    elif before and _POINTS.match(sentence.text) and end - before.offset <= MAX_LENGTH:
        start = before.offset
    ends_at_term = cue is Cue.NAMED and len(sentence.words) - use.last <= 2
    if after and (end - start < FULL_LENGTH or ends_at_term):
        further = after.offset + len(after.text)
        end = further if further - start <= MAX_LENGTH else end
    if end - start > MAX_LENGTH:
        end = page.text.rfind(" ", start, start + MAX_LENGTH)
    text = page.text[start:end]
    said = set(words(text)) - NO_SUBJECT - set(words(use.text))
    return Quote(text=text, page=page.number) if len(said) >= MIN_CONTENT_WORDS else None


def _neighbour(sentence: Sentence, step: int, sentences: list[Sentence]) -> Sentence | None:
    number = sentence.number + step
    near = sentences[number] if 0 <= number < len(sentences) else None
    return near if near and near.passage is sentence.passage else None


class SpokenQuotable(Quotable):
    """Leaves out, as well, what a speaker says of themselves and the room."""

    def __contains__(self, sentence: Sentence) -> bool:
        return super().__contains__(sentence) and not _CHATTY.search(sentence.text)
