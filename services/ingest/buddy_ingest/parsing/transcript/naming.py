"""Title a stretch of a lecture by the subjects that it has, and the rest of the lecture lacks."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from buddy_ingest.parsing.transcript.subjects import Mention, mentions
from buddy_shared.text.language import language_of

_MOST_SUBJECTS = 3
_LONGEST_TITLE = 60
# A stretch with no subject of its own is named by its first words.
_QUOTED_WORDS = 8
# A further subject is named only if it has this share of the first one's score.
_WORTH_NAMING = 0.6
# One word alone says little, so the bar for a second is lower.
_WORTH_ADDING = 0.4
_BY_WORDS = {1: 1.0, 2: 1.7, 3: 1.9}
_ANNOUNCED = 1.4
# A topic is mostly named in its first few sentences.
_OPENING_SENTENCES, _IN_OPENING = 4, 1.3
_ONLY_A_NAME = 0.7
_TAKEN = 0.55
# A word that mostly stands in one longer phrase is a fragment of it.
_FRAGMENT_SHARE = 0.6


class Namer:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences
        self._mentions = mentions(sentences)
        self._totals = Counter(each.key for found in self._mentions for each in found)
        self._is_chinese = language_of(" ".join(sentences)) == "zh"
        self._given: set[frozenset[str]] = set()

    def title(self, first: int, end: int, taken: Collection[str]) -> tuple[str, list[str]]:
        """Give a title that has not been given before, and the keys of the subjects in it.

        Subjects that are `taken` count for less.
        """
        found: dict[str, list[Mention]] = defaultdict(list)
        for sentence in self._mentions[first:end]:
            for mention in sentence:
                found[mention.key].append(mention)
        share = (end - first) / len(self._sentences)
        opening = self._mentions[first : min(end, first + _OPENING_SENTENCES)]
        early = {mention.key for sentence in opening for mention in sentence}
        scores = {
            key: self._score(found[key], share)
            * (_TAKEN if key in taken else 1)
            * (_IN_OPENING if key in early else 1)
            for key in found.keys() - _fragments(found)
        }
        ranked = sorted(scores, key=lambda key: (-scores[key], key))
        for skipped in range(len(ranked)):
            keys = _distinct(ranked[skipped:], scores, found[ranked[skipped]][0].words)
            if frozenset(keys) not in self._given:
                self._given.add(frozenset(keys))
                return self._joined([_spelling(found[key]) for key in keys]), keys
        words = " ".join(self._sentences[first].split()[:_QUOTED_WORDS])[:_LONGEST_TITLE]
        return words.rstrip(".,。， ") or words, []

    def _score(self, found: list[Mention], share: float) -> float:
        here, everywhere = len(found), self._totals[found[0].key]
        # How much more of the phrase is here than an even spread would put here.
        lift = math.log(1 + here / (everywhere + 1) / share)
        announced = _ANNOUNCED if any(each.announced for each in found) else 1
        general = 1 if 5 * sum(each.general for each in found) >= here else _ONLY_A_NAME
        return math.sqrt(here - 0.8) * lift * announced * general * _BY_WORDS[found[0].words]

    def _joined(self, names: list[str]) -> str:
        while len(names) > 1 and len(", ".join(names)) > _LONGEST_TITLE:
            names.pop()
        *others, last = names
        if not self._is_chinese:
            title = f"{', '.join(others)} and {last}" if others else last
            return title[0].upper() + title[1:] if title.split()[0].islower() else title
        title = f"{'、'.join(others)}与{last}" if others else last
        return re.sub(r"(?<=[!-~])(?=与)|(?<=与)(?=[!-~])", " ", title)


def _fragments(found: dict[str, list[Mention]]) -> set[str]:
    fragments = set()
    for key, longer in found.items():
        if len(longer) < 2:
            continue
        words = key.split()
        parts = {" ".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)} - {key}
        fragments |= {
            part
            for part in parts & found.keys()
            if len(longer) >= _FRAGMENT_SHARE * len(found[part])
        }
    return fragments


def _distinct(ranked: list[str], scores: dict[str, float], words_in_first: int) -> list[str]:
    """Take the best subjects that do not repeat one another."""
    chosen: list[str] = []
    for key in ranked:
        bar = _WORTH_ADDING if len(chosen) == words_in_first == 1 else _WORTH_NAMING
        if len(chosen) == _MOST_SUBJECTS or scores[key] < bar * scores[ranked[0]]:
            break
        if not any(_overlap(key, other) for other in chosen):
            chosen.append(key)
    return chosen


def _overlap(key: str, other: str) -> bool:
    shared = set(key.split()) & set(other.split())
    # A key spells Chinese out by the character, and one character in common means little.
    return sum(1 if len(word) > 1 else 0.5 for word in shared) >= 1


def _spelling(found: list[Mention]) -> str:
    """Take the commonest form, and trust no capital that only starts a sentence."""
    inside = [each.text for each in found if not each.opens_sentence]
    lowered = [each.text.lower() if each.text.istitle() else each.text for each in found]
    return Counter(inside or lowered).most_common(1)[0][0]
