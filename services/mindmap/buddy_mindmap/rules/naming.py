"""Titles for the parts that have none, or none that says anything."""

import re
from collections import Counter
from collections.abc import Iterable
from math import log

from buddy_mindmap import headings
from buddy_mindmap.parts import Part
from buddy_mindmap.rules.subjects import Subjects
from buddy_mindmap.source import Source, width
from buddy_mindmap.topics import clean
from buddy_shared.text.keywords import keywords
from buddy_shared.text.language import language_of
from buddy_shared.text.terms import term_key

MAX_TITLE_WIDTH = 64
MAX_PHRASES = 3
OPENING_CHARS = 50

_BETWEEN_PHRASES = re.compile(r",\s+(?:and\s+)?|\s+(?:and|&)\s+|[、，]")
_BRACKETED = re.compile(r"\s*(?:\([^()]*\)|（[^（）]*）)")


class Namer:
    def __init__(self, source: Source, subjects: Subjects) -> None:
        self._source = source
        self._subjects = subjects
        self._stems = Counter(stem for line in source.lines for stem in line.stems)
        prose = " ".join(line.text for line in source.lines if line.kind == "sentence")
        self._in_lower_case = set(re.findall(r"\b[a-z]+\b", prose))
        self._in_capitals = Counter(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", prose))

    def titles(self, part: Part) -> Iterable[str]:
        """Offer a part's titles, the best first. A later one serves if an earlier is taken."""
        if part.is_group and (joined := self._from_members(part)):
            yield joined
        if part.title and not headings.is_stock(part.title):
            yield part.title
        names = _distinct(subject.name for subject in self._subjects.of(part.lines))
        for skipped in range(min(len(names), MAX_PHRASES)):
            chosen = _fitting(names[skipped:][: MAX_PHRASES if part.is_group else 2])
            yield _under(part.title, _listed(chosen))
        yield part.title or clean(part.lines[0].text, OPENING_CHARS)

    def _from_members(self, group: Part) -> str | None:
        """Join the phrases of the chapters' titles that say most about the whole group."""
        here = Counter(stem for line in group.lines for stem in line.stems)
        offers = [
            (member, phrase)
            for member in group.children
            if not headings.is_stock(member.title)
            for phrase in _phrases(member.title)
        ]

        def merit(member: Part, phrase: str) -> float:
            stems = keywords(phrase)
            telling = [
                log(1 + here[stem]) * (here[stem] / (self._stems[stem] or 1)) ** 0.5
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
        return capitalised(_listed([first, *map(self._in_mid_title, rest)]))

    def _in_mid_title(self, phrase: str) -> str:
        """Drop a capital that only opens a title, and keep those of names and of title case."""
        first, _, rest = phrase.partition(" ")
        head = first.partition("-")[0]
        is_name = head.lower() not in self._in_lower_case and self._in_capitals[head]
        plain = head.istitle() and not is_name and not rest[:1].isupper()
        return phrase[0].lower() + phrase[1:] if plain else phrase


def capitalised(text: str) -> str:
    """Leave alone a name with capitals of its own, such as "pH" or "iPhone"."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.islower() and len(first) > 1 else text


def _phrases(title: str) -> list[str]:
    """Take "Case study: maps and sets" as "maps" and "sets"."""
    subject = re.split("[:：]", _BRACKETED.sub("", title))[-1].strip()
    found = [each.strip() for each in _BETWEEN_PHRASES.split(subject)]
    # In "Formal and natural languages", the first word is nothing without the last.
    if len(found) == 2 and " " not in found[0] and re.search(r"(al|ic|ive|ar|ed)$", found[0]):
        found = [subject]
    return [each for each in found if keywords(each)]


def _distinct(names: Iterable[str], most: int = 2 * MAX_PHRASES) -> list[str]:
    """Pass over a name that holds an earlier one, or is held in it."""
    kept: dict[str, set[str]] = {}
    for name in names:
        stems = set(keywords(name)) or set(term_key(name).split())
        if not any(stems <= other or other <= stems for other in kept.values()):
            kept[name] = stems
            if len(kept) == most:
                break
    return list(kept)


def _fitting(names: list[str]) -> list[str]:
    while len(names) > 2 and width(", ".join(names)) > MAX_TITLE_WIDTH:
        names = names[:-1]
    return names


def _listed(names: list[str]) -> str:
    *others, last = names
    if not others:
        return last
    if language_of(" ".join(names)) == "zh":
        return (
            f"{'、'.join(others)}{' ' * others[-1][-1].isascii()}与{' ' * last[0].isascii()}{last}"
        )
    if any(" and " in name for name in names):
        return "; ".join(names)
    return f"{', '.join(others)} and {last}"


def _under(title: str, subjects: str) -> str:
    if not title:
        return capitalised(subjects)
    return f"{title}：{subjects}" if language_of(title) == "zh" else f"{title}: {subjects}"
