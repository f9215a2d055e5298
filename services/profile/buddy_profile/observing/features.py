"""What the word lists find in a text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from buddy_profile.observing.lexicon import cue, patterns, plain, sets, word_list
from buddy_shared.text.keywords import stem

# "Did not get any sleep": a denial reaches this far, within its clause.
_DENIED_WORDS = 4
_CLAUSE_BREAK = re.compile(r"[,;:.!?—–]| - |\b(?:but|and|so|though|until)\b")
_TONES = {"good": 1, "rested": 1, "warm": 1, "bad": -1, "tired": -1, "strained": -1}
_MARKS = {
    "name": re.compile(r"\bsam\b"),
    "question": re.compile(r"\?"),
    "figure": re.compile(r"\d"),
    "of another": re.compile(
        r"^(?:sam|he|she|they|(?:my|a) (?:\w+'s|colleague|coworker|friend|neighbou?r|boss"
        r"|brother|sister|cousin))\b(?! and\b)"
    ),
}


@dataclass(frozen=True)
class Features:
    cues: frozenset[str]
    words: frozenset[str]


@lru_cache(maxsize=4096)
def features(text: str) -> Features:
    """`text` has been made anonymous."""
    text = plain(text)
    literal = cue("idiom").sub("_", text)
    cues = {name for name, mark in _MARKS.items() if mark.search(text)}
    for name, pattern in patterns("cues").items():
        for match in pattern.finditer(literal if name == "sport" else text):
            denied = _is_denied(match.string[: match.start()])
            cues.add(f"not {name}" if denied else name)
            if tone := _TONES.get(name):
                cues.add("up" if (tone > 0) != denied else "down")
    cues |= {group for group, members in sets("groups").items() if cues & members}
    stems = [stem(word) for word in re.findall(r"\w+", re.sub(r"\d+", "0", text))]
    pairs = map(" ".join, zip(["^", *stems], stems, strict=False))
    return Features(frozenset(cues), frozenset([*stems, *pairs]))


def _is_denied(before: str) -> bool:
    near = _CLAUSE_BREAK.split(before)[-1].split()[-_DENIED_WORDS:]
    return bool(word_list("negator").search(" ".join(near)))
