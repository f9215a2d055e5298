"""Titles for the parts that have none, or none that says anything."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import log

from buddy_mindmap import headings
from buddy_mindmap.parts import Part
from buddy_mindmap.rules.subjects import Subject, Subjects
from buddy_mindmap.rules.wording import capitalised
from buddy_mindmap.source import Source, width
from buddy_mindmap.topics import clean
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords
from buddy_shared.text.language import Language
from buddy_shared.text.terms import term_key

MAX_TITLE_WIDTH = 72
MAX_PHRASES = 3
OPENING_CHARS = 50
# In a lecture, what is left of a subject's score once a sibling's title has it.
SAID_BESIDE = 0.2
# Speech is full of stray nouns, so a further name needs this share of the first one's score.
CONCEPT_SHARE, WORD_SHARE = 0.08, 0.4

_BETWEEN_PHRASES = re.compile(r",\s+(?:and\s+)?|\s+(?:and|&)\s+|[、，]")
_BRACKETED = re.compile(r"\s*(?:\([^()]*\)|（[^（）]*）)")


class Namer:
    def __init__(self, source: Source, subjects: Subjects) -> None:
        self._source = source
        self._subjects = subjects
        prose = " ".join(line.text for line in source.lines if line.kind == "sentence")
        self._in_lower_case = set(re.findall(r"\b[a-z]+\b", prose))
        self._in_capitals = Counter(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", prose))

    def titles(self, part: Part, beside: str) -> Iterable[str]:
        """Offer a part's titles, the best first. `beside` has its siblings' titles so far."""
        if part.is_group and (joined := self._from_members(part)):
            yield joined
        if part.title and not headings.is_stock(part.title):
            yield part.title
        most = MAX_PHRASES if part.children and not part.title else 2
        for names in self._name_lists(part, set(keywords(beside))):
            listed = _listed(_fitting(names[:most]), self._source.language)
            yield _under(part.title, listed) if part.title else self._opening(listed)
        yield part.title or clean(part.lines[0].text, OPENING_CHARS)

    def name(self, subject: Subject) -> str:
        return self._opening(subject.name)

    def _opening(self, label: str) -> str:
        return label if self._source.language == "zh" else capitalised(label)

    def _name_lists(self, part: Part, said: set[str]) -> Iterator[list[str]]:
        """Offer lists of names to make a title of. `said` has the stems of its siblings' titles."""
        scores = self._subjects.scored(part.lines)
        subjects = [each for each in scores if not headings.is_stock(each.name)]

        def is_said(name: str) -> bool:
            return said.issuperset(keywords(name))

        if self._source.is_spoken and subjects:
            merit = {s: scores[s] * (SAID_BESIDE if is_said(s.name) else 1) for s in subjects}
            subjects.sort(key=lambda each: -merit[each])
            best = merit[subjects[0]]
            yield _distinct(
                _in_full(each, subjects)
                for each in subjects
                if merit[each] >= best * (CONCEPT_SHARE if each.home else WORD_SHARE)
            )
        names = _distinct(each.name for each in subjects)
        # One name may be shared with a sibling, but another must tell the two apart.
        names[1:] = sorted(names[1:], key=is_said)
        yield from (names[skipped:] for skipped in range(min(len(names), MAX_PHRASES)))

    def _from_members(self, group: Part) -> str | None:
        """Join the phrases of the chapters' titles that say most about the whole group."""
        here = Counter(stem for line in group.lines for stem in line.stems)
        offers = [
            (member, phrase)
            for member in group.children
            if member.title and not headings.is_stock(member.title)
            for phrase in _phrases(member.title)
        ]

        def merit(member: Part, phrase: str) -> float:
            stems = keywords(phrase)
            telling = [
                log(1 + here[stem]) * (here[stem] / (self._source.counts[stem] or 1)) ** 0.5
                for stem in stems
            ]
            shared = sum(set(stems) <= set(keywords(each.title)) for each in group.children)
            return sum(telling) / len(stems) * shared * float(member.size**0.5)

        ranked = sorted(offers, key=lambda offer: -merit(*offer))
        # Each chapter's best phrase goes before any chapter's second.
        turn = [sum(m is member for m, _ in ranked[:n]) for n, (member, _) in enumerate(ranked)]
        in_turn = [p for _, (_, p) in sorted(zip(turn, ranked, strict=True), key=lambda t: t[0])]
        chosen = _fitting(_distinct(in_turn)[:MAX_PHRASES])
        if len(chosen) < 2:
            return None
        first, *rest = sorted(chosen, key=[phrase for _, phrase in offers].index)
        return capitalised(_listed([first, *map(self._in_mid_title, rest)], self._source.language))

    def _in_mid_title(self, phrase: str) -> str:
        """Drop a capital that only opens a title, and keep those of names and of title case."""
        first, _, rest = phrase.partition(" ")
        head = first.partition("-")[0]
        is_name = head.lower() not in self._in_lower_case and self._in_capitals[head]
        in_title_case = any(word.istitle() for word in rest.split())
        plain = head.istitle() and not (is_name or in_title_case or has_han(phrase))
        return phrase[0].lower() + phrase[1:] if plain else phrase


def _phrases(title: str) -> list[str]:
    """Take "Case study: maps and sets" as "maps" and "sets"."""
    subject = re.split("[:：]", " ".join(_BRACKETED.sub(" ", title).split()))[-1].strip()
    found = [each.strip() for each in _BETWEEN_PHRASES.split(subject)]
    # In "Formal and natural languages", the first word is nothing without the last.
    if len(found) == 2 and " " not in found[0] and re.search(r"(al|ic|ive|ar|ed)$", found[0]):
        found = [subject]
    return [each for each in found if keywords(each)]


def _in_full(subject: Subject, others: list[Subject]) -> str:
    """A speaker shortens a concept's name: "fetch" for "git fetch"."""
    stems = set(keywords(subject.name))
    holding = (each for each in others if each.home and stems < set(keywords(each.name)))
    return subject.name if subject.home else next(holding, subject).name


def _distinct(names: Iterable[str], most: int = 2 * MAX_PHRASES) -> list[str]:
    """Pass over a name that holds an earlier one, or is held in it."""
    kept: dict[str, set[str]] = {}
    for name in names:
        # A Chinese name holds another by its characters, however the two are cut into words.
        stems = set(() if has_han(name) else keywords(name)) or set(term_key(name).split())
        if not any(stems <= other or other <= stems for other in kept.values()):
            kept[name] = stems
            if len(kept) == most:
                break
    return list(kept)


def _fitting(names: list[str]) -> list[str]:
    while len(names) > 2 and width(", ".join(names)) > MAX_TITLE_WIDTH:
        names = names[:-1]
    return names


def _listed(names: list[str], language: Language) -> str:
    *others, last = names
    if not others:
        return last
    if language == "zh":
        return (
            f"{'、'.join(others)}{' ' * others[-1][-1].isascii()}与{' ' * last[0].isascii()}{last}"
        )
    if any(" and " in name for name in names):
        return "; ".join(names)
    noun = f" {last.rpartition(' ')[2]}"
    if all(name.endswith(noun) and name.count(" ") == 1 for name in names):
        others = [name.removesuffix(noun) for name in others]  # "Plane and solid geometry".
    return f"{', '.join(others)} and {last}"


def _under(title: str, subjects: str) -> str:
    return f"{title}：{subjects}" if has_han(title) else f"{title}: {subjects}"
