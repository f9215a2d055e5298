"""How likely a sentence is to start at each word of unpunctuated English speech."""

import re
from collections.abc import Sequence

from buddy_ingest.parsing.transcript.speech import Word
from buddy_shared.text.keywords import FUNCTION_WORDS

_SUBJECT = r"(?:i|we|you|they|he|she|it|this|that|these|those|there|here)"
_PERSON = r"(?:i|we|they|he|she)"
_HELPER = r"(?:is|are|was|were|will|would|can|could|should|might|may|must|has|have|do|does|did)"
_DETERMINER = r"(?:the|this|these|an?|each|every|one|some|most|our|your|my)"
_SHORT_FORM = r"'(?:s|re|ll|m|ve|d)"
_CLAUSE = (
    rf"(?:(?:{_PERSON}|you|it|there)\b|{_SUBJECT}(?:{_SHORT_FORM}| {_HELPER})\b|let's|let me"
    r"|(?:if|when|what|how|why|whenever|once|now|then)\b)"
)
# The words that follow a boundary, and how strongly they speak for one. The first match counts.
_OPENINGS = [
    (re.compile(rf"(?:{pattern})(?![\w'])"), merit)
    for pattern, merit in [
        (r"so (?:that(?! is| was)|much|many|far|on|forth|long|called|as)", -3.0),
        (r"and so (?:on|forth)", -5.0),
        (r"(?:all right|alright|okay|ok|anyway) (?:so|now|let's|well|cool|great)", 5.0),
        (r"all right|alright|okay|anyway|moving on|by the way|any (?:other )?questions", 3.0),
        (r"(?:and |but )?(?:so|now|finally|next|first|yeah|well|also) " + _CLAUSE + r"\S*", 3.8),
        (r"(?:and |yeah )?so", 3.2),
        (r"however|in fact|in other words|similarly|for now|notice|note that|remember", 2.0),
        (r"therefore|additionally|furthermore|otherwise|unfortunately|firstly|secondly", 2.0),
        (r"for (?:example|instance)|in (?:general|practice|particular)|on the other hand", 2.0),
        (rf"(?:in|at|for|with) (?:this|that) \w+ {_SUBJECT}\S*|here (?:we|i|you)\S*", 2.2),
        (rf"{_DETERMINER}(?: (?!{_SUBJECT}\b|that|which|and|to)\S+){{1,3}} {_HELPER}", 1.5),
        (r"let's|let me|it turns out|suppose|imagine|thanks|thank you|welcome", 2.8),
        (rf"but {_CLAUSE}\S*", 2.0),
        (r"and (?:how|what|why)", -1.0),
        (rf"and {_CLAUSE}\S*", 1.3),
        (r"but", 1.0),
        (r"(?:does|did|do|can|is|are) (?:anyone|anybody|everyone|that make)", 3.0),
        (rf"(?:this|these|there|here)(?:{_SHORT_FORM}| {_HELPER}| means| gives| lets)", 2.2),
        (rf"(?:{_PERSON}|you|it)(?:{_SHORT_FORM}| {_HELPER}| also| just| don't| might)", 1.4),
        (r"that's|that means|the (?:idea|reason|point|way|first|next|other|last)|another", 0.8),
        (r"what (?:i|we|you|this|it|if|about)\S*|one (?:thing|way|of)|if|once|whenever", 0.7),
        (_PERSON, 0.8),
        (r"and|now|then|when|yeah|yes|oh|instead|otherwise", 0.0),
        (r"the|this|these|each|every|a|an|you|it|in|what|how|why", -1.2),
        (rf"of|to|that|which|than|as|or|with|from|into|for|by|because|{_HELPER}", -5.0),
    ]
]
_ANY_OTHER_WORD = -2.5
# No sentence ends with one of these.
_UNFINISHED = re.compile(
    r"(?:^| )(?:a|an|the|my|your|our|their|its|his|of|and|or|but|so|if|when|whenever|while|because"
    r"|than|which|whose|where|whether|how|what|why|i|we|they|he|she|very|every|unless|until|since"
    r"|although|though|whereas|into|as|just|let's|let|gonna|um|uh|maybe|basically|actually|then"
    rf"|\w+{_SHORT_FORM}|(?:and|so|but|okay|right) (?:now|here|also|finally|first|next|yeah)"
    r"|(?:and|so|but|^) ?(?:for example|in this case|in fact)"
    r"|all right|alright|okay|once|(?:how|what|why) do)$"
)
# These mostly lead into a clause, but can also end one: "that is how it is".
_LEADING = re.compile(
    r"(?:^| )(?:that|is|are|was|be|to|for|with|from|in|at|by|about|like|says?|think|know|means?|see"
    r"|notice|suppose|guess|sure|things?|way|time|can|will|would|have|has|now|well|you|something"
    r"|example|case|imagine|remember|tell me|tells? you|out)$"
)
_NOUN_PHRASE = re.compile(r"(?:^| )(?:one|any|every|all|the \w+)(?: \S+){1,2}$")
_NEW_NOUN = re.compile(rf"{_DETERMINER}|it|it's")
_OBJECT = re.compile(rf"(?:^| )(?:{_DETERMINER}|of|its|their)(?: \S+)? \S+(?<!ed)$")
_CONDITION = frozenset({"if", "when", "whenever", "once", "because", "since", "although", "unless"})
_JOINING = frozenset({"so", "and", "but", "okay", "alright", "all"})
_CONDITION_WORDS = 12
_QUESTION = re.compile(
    r"(?:(?:so|and|but|okay|now|all right|alright) )*"
    r"(?:(?:what|how|why|where|who) (?:do|does|did|is|are|can|would|should|about)\b"
    r"|(?:does|is|are|can|did) (?:any\w+|every\w+|that|this|it|you|we|there)\b"
    r"|any (?:other )?questions)"
)
_LONGEST_QUESTION = 16


def merits(words: Sequence[Word]) -> list[float]:
    """Give the evidence for a boundary before each word. Above zero, it is likelier than not."""
    plain = [word.text.lower().replace("’", "'").strip(",;:") for word in words]
    found = [0.0]
    for at in range(1, len(words)):
        ahead, behind = " ".join(plain[at : at + 5]), " ".join(plain[max(0, at - 4) : at])
        merit = next((worth for rule, worth in _OPENINGS if rule.match(ahead)), _ANY_OTHER_WORD)
        is_joined = plain[at] in _JOINING
        if _UNFINISHED.search(behind):
            merit -= 8
        elif _LEADING.search(behind):
            merit -= 0.7 if is_joined else 3
        # The clause after "if ..." is the rest of the same sentence.
        if not is_joined and _CONDITION.intersection(plain[max(0, at - _CONDITION_WORDS) : at]):
            merit -= 2
        # In "one program we can run", the clause only describes the noun before it.
        if re.fullmatch(r"i|we|you|they", plain[at].partition("'")[0]):
            merit -= 1.2 * bool(_NOUN_PHRASE.search(behind))
        # One noun phrase straight after another is mostly the subject of a new sentence.
        elif _NEW_NOUN.fullmatch(plain[at]):
            ends_in_noun = plain[at - 1] not in FUNCTION_WORDS and _OBJECT.search(behind)
            merit += 1.5 if ends_in_noun else -0.5
        before = words[at - 1]
        found.append(merit - 0.7 + 0.4 * before.ends_cue + min(3.5, 2.2 * before.pause))
    return found


def finish(sentence: Sequence[Word]) -> None:
    """Give a sentence its capital and its stop."""
    first, last = sentence[0], sentence[-1]
    # "iPhone", "main.py" and "x86" are spelt as they are.
    if first.text.islower() and re.fullmatch(r"[^\W\d_]+(?:['’-][^\W\d_]+)*,?", first.text):
        first.text = first.text[0].upper() + first.text[1:]
    if not last.has_stop and not last.text.endswith((",", ";", ":", "…", "..")):
        text = " ".join(word.text for word in sentence).lower()
        last.text += "?" if _QUESTION.match(text) and len(sentence) <= _LONGEST_QUESTION else "."
