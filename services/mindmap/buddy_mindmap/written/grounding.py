"""Ties each line of a model's outline to the text: its own place if that holds, or a better."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from buddy_mindmap import headings
from buddy_mindmap.parts import Part
from buddy_mindmap.rules.root import title_of_the_whole
from buddy_mindmap.source import Line, Source
from buddy_mindmap.topics import MAX_CORE_POINTS, Spot, Topic, spread, tidy
from buddy_mindmap.written.citations import Claim
from buddy_mindmap.written.outline import Entry
from buddy_shared.text.keywords import keywords
from buddy_shared.text.language import language_of

# The share of a label's words, weighted by rarity, that must stand together in the text.
MIN_SUPPORT = 0.55
# A search tries every page, and so finds more by chance.
MIN_SUPPORT_IF_SEARCHED = 0.65
# A word that the document never uses may be a paraphrase, so it weighs less than the rarest.
UNKNOWN_WORD = 0.6
# A cited time stands for the talk from a little before it to a while after.
SECONDS_BEFORE, SECONDS_AFTER = 10, 60

_COURTESY = re.compile(
    # "Thanks to the moon, there are tides" gives a cause.
    r"(?!thanks to [^,]+, \S)"
    r"(thanks?( you)?|welcome|hello|goodbye|greetings?)(\W*$| (for|to|and|everyone)\b)"
    r"|谢谢|感谢|大家好",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Grounded:
    """`written` counts the model's lines, and `unsupported` those that the text does not bear."""

    root: Topic
    written: int
    unsupported: int


def ground(outline: Entry, source: Source, body: Part, *, translated: bool) -> Grounded:
    finder = _Finder(source, body, translated)
    points = finder.topics(outline.children, None)
    title = outline.label if finder.suits_the_whole(outline.label) else title_of_the_whole(source)
    root = tidy(Topic(title, children=points))
    root.children = spread(root.children, MAX_CORE_POINTS, lambda each: len(list(each.walk())))
    return Grounded(root, finder.written, finder.unsupported)


class _Finder:
    def __init__(self, source: Source, body: Part, translated: bool) -> None:
        self.written = self.unsupported = 0
        self._source = source
        self._translated = translated
        self._unknown = UNKNOWN_WORD * max(source.rarity.values(), default=1)
        self._pages = _by_page(source.lines)
        self._in_body = {line.number for line in body.lines}
        # A glossary's sentences count, but not a table of contents, which has every title.
        searched = [e for e in source.lines if e.number in self._in_body or e.kind == "sentence"]
        self._searched = [(lines, _stems(lines)) for lines in _by_page(searched).values()]
        self._weights = cache(self._weigh)
        self._times = [(line, spoken) for line in source.lines if (spoken := source.seconds(line))]

    def suits_the_whole(self, title: str) -> bool:
        known = any(stem in self._source.rarity for stem in keywords(title))
        return bool(title) and (known or self._is_foreign(title))

    def topics(self, entries: list[Entry], near: Spot | None) -> list[Topic]:
        found = []
        for entry in entries:
            if _COURTESY.match(entry.label) or headings.is_apparatus(entry.label):
                continue
            topic = self._cited(entry) or self._searched_for(entry.label, near)
            children = self.topics(entry.children, topic.spot if topic else near)
            # A heading in the model's own words stands on what is under it.
            if not topic and children and self._figures_hold(entry.label, self._source.rarity):
                topic = Topic(entry.label, children[0].spot)
            self.written += 1
            if topic:
                topic.children = children
                found.append(topic)
            else:
                self.unsupported += 1
                found += children
        return found

    def _cited(self, entry: Entry) -> Topic | None:
        if not entry.claim or not (lines := self._lines_at(entry.claim)):
            return None
        pages = list(_by_page(lines).values())
        # What is cited as two pages, or a minute or two, may straddle a page's end.
        windows = [lines] if len(pages) <= 2 else pages
        if not any(self._bears(entry.label, _stems(window)) for window in windows):
            return None
        claim, is_range = entry.claim, entry.claim.last > entry.claim.first
        if claim.unit == "page":
            start = self._best_line(entry.label, pages[0])
            return Topic(entry.label, start.spot, until=lines[-1].spot if is_range else None)
        said = [line for line, (_, end) in self._times if end > claim.first] or lines[-1:]
        until = [line for line, (start, _) in self._times if start < claim.last][-1:]
        ends = until[0].spot if is_range and until and until[0].number > said[0].number else None
        return Topic(entry.label, said[0].spot, until=ends)

    def _lines_at(self, claim: Claim) -> list[Line]:
        if claim.unit == "page":
            if not 1 <= claim.first <= claim.last <= len(self._source.book.pages):
                return []
            pages = range(claim.first, claim.last + 1)
            return [line for page in pages for line in self._pages.get(page, [])]
        if not self._times or claim.last > self._times[-1][1][1] + SECONDS_BEFORE:
            return []
        first, last = claim.first - SECONDS_BEFORE, max(claim.last, claim.first + SECONDS_AFTER)
        return [line for line, (start, end) in self._times if end >= first and start <= last]

    def _searched_for(self, label: str, near: Spot | None) -> Topic | None:
        if not (weights := self._weights(label)):
            return None
        bearing = [
            (lines, stems)
            for lines, stems in self._searched
            if _share(weights, stems) >= MIN_SUPPORT_IF_SEARCHED
            and self._figures_hold(label, stems)
        ]
        if not bearing:
            return None

        def merit(found: tuple[list[Line], set[str]]) -> tuple[float, float, bool, bool, int]:
            line = self._best_line(label, found[0])
            distance = abs(line.spot.page - near.page) if near else 0
            shares = (_share(weights, found[1]), _share(weights, line.stems))
            return (*shares, line.number in self._in_body, line.kind == "heading", -distance)

        return Topic(label, self._best_line(label, max(bearing, key=merit)[0]).spot)

    def _bears(self, label: str, stems: set[str]) -> bool:
        weights = self._weights(label)
        supported = _share(weights, stems) >= MIN_SUPPORT if weights else self._is_foreign(label)
        return supported and self._figures_hold(label, stems)

    def _figures_hold(self, label: str, stems: Container[str]) -> bool:
        """Text often spells a single digit out, but any longer number must stand there as it is."""
        return all(s in stems for s in keywords(label) if s.isdigit() and len(s) > 1)

    def _weigh(self, label: str) -> dict[str, float]:
        """A translated label can be checked only by the names and numbers that it keeps."""
        rarity, foreign = self._source.rarity, self._is_foreign(label)
        stems = (stem for stem in keywords(label) if stem in rarity or not foreign)
        return {stem: rarity.get(stem, self._unknown) for stem in stems}

    def _is_foreign(self, label: str) -> bool:
        return self._translated and language_of(label) != self._source.language

    def _best_line(self, label: str, lines: Sequence[Line]) -> Line:
        weights = self._weights(label)
        return max(lines, key=lambda line: (_share(weights, line.stems), line.kind == "heading"))


def _share(weights: dict[str, float], stems: Container[str]) -> float:
    found = sum(weight for stem, weight in weights.items() if stem in stems)
    return found / (sum(weights.values()) or 1)


def _stems(lines: Iterable[Line]) -> set[str]:
    return {stem for line in lines for stem in line.stems}


def _by_page(lines: Iterable[Line]) -> dict[int, list[Line]]:
    pages = defaultdict(list)
    for line in lines:
        pages[line.spot.page].append(line)
    return dict(pages)
