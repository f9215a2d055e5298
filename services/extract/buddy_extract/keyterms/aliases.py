"""Two names for one term: "线粒体（mitochondrion）" and "PAM（可插拔认证模块）"."""

import re
from itertools import product

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_shared.text.chinese import has_han

MAX_GLOSS_USES = 2

_OPENS = re.compile(r"[”」]? ?[（(]")
_CLOSES = re.compile(r"[）)]")


def unite_aliases(candidates: list[Candidate]) -> list[Candidate]:
    """Make one candidate of a Chinese term and the English that it is glossed with.

    The name that the text uses more is kept, and the gloss marks the term as quotes would.
    """
    placed: dict[Sentence, list[Use]] = {}
    for candidate in candidates:
        for use in candidate.uses:
            if use.is_whole and not use.sentence.is_heading and _OPENS.search(use.sentence.text):
                placed.setdefault(use.sentence, []).append(use)
    found = {candidate.key: candidate for candidate in candidates}
    for uses in placed.values():
        for use, gloss in product(uses, repeat=2):
            if not _glosses(gloss, use):
                continue
            a, b = found.get(use.key), found.get(gloss.key)
            if a and b and _are_free_to_unite(a, b, use):
                kept, other = sorted((a, b), key=lambda each: -len(each.uses))
                use.mark = use.mark or "quoted"
                _absorb(kept, found.pop(other.key))
    return list(found.values())


def _glosses(gloss: Use, use: Use) -> bool:
    text = use.sentence.text
    if not (_OPENS.fullmatch(text, use.end, gloss.start) and _CLOSES.match(text, gloss.end)):
        return False
    english, chinese = sorted((use, gloss), key=lambda each: has_han(each.text))
    is_typed = any(word.style == "code" for word in english.words)
    is_pair = english.text.isascii() and all(has_han(word.text) for word in chinese.words)
    return is_pair and not is_typed


def _are_free_to_unite(a: Candidate, b: Candidate, use: Use) -> bool:
    """Brackets also hold instances, as in "编辑器（vim）". A gloss is given at the first mention,
    and then one of the names is hardly used again.
    """
    first = next(each for each in a.uses if each.is_whole and not each.sentence.is_heading)
    is_rare = min(len(a.uses), len(b.uses)) <= MAX_GLOSS_USES
    return first is use and is_rare and not (a.aliases or b.aliases)


def _absorb(kept: Candidate, other: Candidate) -> None:
    kept.aliases.append(other.key)
    kept.cues |= other.cues
    kept.uses = sorted([*kept.uses, *other.uses], key=lambda use: (use.sentence.number, use.first))
