"""What an aim, or a text that may bear on one, is about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from buddy_profile.observing.durations import NUMBER_WORDS
from buddy_profile.observing.lexicon import cue, patterns, plain, word_list
from buddy_shared.embedders.port import Vectors
from buddy_shared.text.keywords import FUNCTION_WORDS, stem

# What a shared word adds to the likeness of meaning, for two at most.
SHARED_WORD = 0.15
# A pursuit adds it once more, and so does a long word, which is seldom shared by chance.
LONG_STEM = 7
# With no embedding model, the first stands in for that likeness.
LONE_WORD = 0.5
# Embeddings put any two languages, or instruments, close together.
RIVALS = 0.3

_LEAD_IN = re.compile(r"(?:\b(?:to|will|shall|gonna|wanna|imma)|['’]ll|:) (?=\w)", re.IGNORECASE)
_STILL_FRAMING = re.compile(r"(?:i|we|my|myself|me|self|it|this|that|the|you|not|never)\b")
_AFTERTHOUGHT = re.compile(r"(?:[,;] (?:and |but |so )?| and )(?:I|this time|it|that)\b.*")
_FIGURE = re.compile(
    rf"\b\d(?:[\d.,]*\d)?|\b(?:{'|'.join(NUMBER_WORDS)}|halfway|third|quarter|hundred|thousand)\b"
)


@dataclass(frozen=True)
class Topic:
    """`words` leave out the framing, by which any two aims would look alike.

    `named` are the keys that it takes as known, as in "the canoe" and "my Korean".
    `subjects` are the languages, instruments and fields of study in it.
    """

    words: str
    keys: frozenset[str]
    named: frozenset[str]
    subjects: frozenset[str]

    def likeness(self, other: "Topic", directions: Mapping[str, Vectors]) -> float:
        keys = self.keys & other.keys
        shared = min(2, len(keys)) + any(key[0] == "#" or len(key) >= LONG_STEM for key in keys)
        if not directions:
            return LONE_WORD * bool(shared) + SHARED_WORD * shared
        are_rivals = bool(self.subjects and other.subjects) and not self.subjects & other.subjects
        meaning = float(directions[self.words] @ directions[other.words])
        return meaning + SHARED_WORD * shared - RIVALS * are_rivals


@lru_cache(maxsize=16384)
def topic_of(text: str) -> Topic:
    text = cue("idiom").sub("", plain(text))
    named = frozenset(map(stem, re.findall(r"\b(?:the|my) (\w+)", text)))
    for framing in (
        cue("deadline"),
        cue("aim"),
        cue("progress"),
        word_list("vague"),
        word_list("calendar"),
    ):
        text = framing.sub("", text)
    words = [word for word in re.findall(r"\w\w+", text) if word not in FUNCTION_WORDS]
    pursuits = [f"#{name}" for name, each in patterns("pursuits").items() if each.search(text)]
    keys = frozenset([*pursuits, *map(stem, words)])
    return Topic(" ".join(words), keys, named & keys, frozenset(cue("subject").findall(text)))


@lru_cache(maxsize=4096)
def bare_aim(statement: str) -> str:
    """Drop the framing: "New goal: learn to sail, and I mean it." is "learn to sail"."""
    for lead in _LEAD_IN.finditer(statement):
        before, aim = plain(statement[: lead.end()]), statement[lead.end() :]
        if _STILL_FRAMING.match(plain(aim)) or cue("aim").match(plain(aim)):
            continue
        if not _is_framing(before):
            break
        bare = _AFTERTHOUGHT.sub("", aim).rstrip(".! ")
        if topic_of(bare).words:
            return bare
    return statement


def _is_framing(text: str) -> bool:
    topic = topic_of(text)
    has_matter = topic.subjects or any(key[0] == "#" for key in topic.keys)
    is_personal = ":" in text or any(cue(each).search(text) for each in ("aim", "me", "horizon"))
    return is_personal and not has_matter and not re.search(r"\b(?:not|never)\b", text)


def figures_in(text: str) -> frozenset[str]:
    return frozenset(_FIGURE.findall(text.lower())) - {"one"}
