"""From a book and its concepts to a map: core points, what each holds, and the details."""

from collections.abc import Iterable, Iterator
from math import sqrt

from buddy_mindmap import headings
from buddy_mindmap.parts import Part, body_of
from buddy_mindmap.rules.asides import Stretch
from buddy_mindmap.rules.dividing import core_parts
from buddy_mindmap.rules.naming import Namer
from buddy_mindmap.rules.root import title_of_the_whole
from buddy_mindmap.rules.statements import Statements
from buddy_mindmap.rules.subjects import Subject, Subjects
from buddy_mindmap.source import Source
from buddy_mindmap.topics import Spot, Topic, clean, label_key, spread, tidy
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.text.keywords import keywords

# About what fits on one large sheet.
MAX_NODES = 140
MAX_BRANCHES = 42
MAX_BRANCHES_OF_A_POINT = 7
MAX_DETAILS = 5
# A stretch without headings gets a branch for each so many characters, within these bounds.
CHARS_FOR_A_BRANCH = 400
MIN_SUBJECTS, MAX_SUBJECTS = 2, 5
# Branches that have no definition fill a stretch up to this many.
MAX_UNDEFINED = 3
# A section gets a definition for each so many characters. Other sentences only fill it up to two.
CHARS_FOR_A_DETAIL = 400
MAX_FILLING = 2
# A concept of this strength is worth a node for its name alone.
STRONG = 0.33
# So many of a stretch's subjects are looked at.
MAX_CANDIDATES = 25


def draw(source: Source, concepts: ConceptMap) -> Topic:
    return tidy(_Drawing(source, concepts).whole())


class _Drawing:
    """Draws level by level, so that a label that two levels want goes to the higher."""

    def __init__(self, source: Source, concepts: ConceptMap) -> None:
        self._source = source
        self._subjects = Subjects(source, concepts)
        self._namer = Namer(source, self._subjects)
        self._statements = Statements(source, concepts, self._subjects)
        self._title = title_of_the_whole(source)
        self._labels = {label_key(clean(self._title))}
        self._quoted: set[Spot | None] = set()
        self._explained: set[str] = set()

    def whole(self) -> Topic:
        points = self._titled(core_parts(body_of(self._source), self._source))
        most = min(MAX_BRANCHES_OF_A_POINT, MAX_BRANCHES // (len(points) or 1))
        branches = []
        for part, point in points:
            if len(part.children) > 1:
                titled = self._titled(spread(part.children, most, self._worth))
                point.children = [topic for _, topic in titled]
                branches += titled
        for part, point in points:
            point.children = point.children or self._by_subject(part, point.label)
        root = Topic(self._title, children=[point for _, point in points])
        room = (MAX_NODES - len(list(root.walk()))) // (len(branches) or 1)
        for part, branch in branches:
            wanted = min(MAX_DETAILS, room, 1 + part.size // CHARS_FOR_A_DETAIL)
            branch.children = self._details(part, branch.label, max(1, wanted))
        return root

    def _titled(self, parts: list[Part]) -> list[tuple[Part, Topic]]:
        found: list[tuple[Part, Topic]] = []
        # The author's own titles are claimed before those that are made up.
        for part in sorted(parts, key=lambda part: not part.title):
            reserved = {label_key(c.title) for c in part.children if part.is_group}
            beside = " ".join(topic.label for _, topic in found)
            offers = (t for t in self._namer.titles(part, beside) if label_key(t) not in reserved)
            found += [(part, each) for each in self._first(self._at(part, t) for t in offers)]
        return sorted(found, key=lambda pair: pair[0].lines[0].number)

    def _at(self, part: Part, title: str) -> Topic:
        until = part.lines[-1].spot if self._source.is_spoken else None
        return Topic(title, part.lines[0].spot, until=until)

    def _worth(self, part: Part) -> float:
        """Say how much a part teaches."""
        taught = self._subjects.taught_in(part.lines)
        titled = sum(each.strength for each in taught if _is_named_in(part.title, each))
        teaching = 1 + 2 * titled + sum(each.strength for each in taught[:3])
        return 0 if headings.is_stock(part.title) else teaching * sqrt(part.size)

    def _by_subject(self, part: Part, title: str) -> list[Topic]:
        """Branch by concept, each with its definition or else the best sentence that has it."""
        wanted = min(MAX_SUBJECTS, max(MIN_SUBJECTS, part.size // CHARS_FOR_A_BRANCH))
        subjects = self._subjects.of(part.lines)[:MAX_CANDIDATES]
        found: list[Topic] = []
        for subject in subjects:
            if len(found) < wanted:
                found += self._about(subject, part, defined=True)
        for subject in subjects[:MAX_SUBJECTS]:
            if len(found) < min(wanted, MAX_UNDEFINED):
                found += self._about(subject, part, defined=False)
        if self._source.is_spoken:
            found += self._quote(self._names(part, title), wanted - len(found))
        found += self._quote(self._statements.gist(part.lines), MIN_SUBJECTS - len(found))
        if self._source.is_spoken:  # A bare name is better than a scrap of speech.
            found += self._quote(self._names(part, title, least=0), MIN_SUBJECTS - len(found))
        least = 1 if self._source.is_spoken else MIN_SUBJECTS
        found += self._quote(self._statements.sentences(part.lines), least - len(found))
        if not found:  # Too terse for sentences: a list, a table or a poem.
            terse = (line for line in part.lines if line.kind != "heading")
            found = self._quote((Topic(line.text, line.spot) for line in terse), MAX_SUBJECTS)
        return _in_order(found)

    def _about(self, subject: Subject, part: Part, *, defined: bool) -> list[Topic]:
        if subject.key in self._explained:
            return []
        having = [line for line in part.lines if self._subjects.stands_in(subject.key, line)]
        offers: Iterable[Topic] = self._statements.gist(part.lines, having)
        if defined:
            is_ours = subject.home in having or (subject.home and self._source.is_spoken)
            told = is_ours and self._statements.definition(subject, part.lines, named=False)
            offers = [told] if told else []
        if not (said := self._quote(offers, 1)):
            return []
        self._explained.add(subject.key)
        spot = subject.home.spot if subject.home and subject.home in having else said[0].spot
        # If the name is already a title, the sentence can stand for it.
        return self._first([Topic(self._namer.name(subject), spot, said)]) or said

    def _details(self, part: Part, title: str, wanted: int) -> list[Topic]:
        """A section is shown by the definition of what its title names, or else by its title."""
        found: list[Topic] = []
        for section in spread(part.children, wanted, self._worth) if len(part.children) > 1 else []:
            own = self._definitions(section, within=f"{section.title} {part.title}")
            found += self._quote(own, 1) or self._heading(section)
        found += self._quote(self._definitions(part), wanted - len(found))
        if self._source.is_spoken:
            found += self._quote(self._names(part, title), wanted - len(found))
        filling = min(wanted, MAX_FILLING) - len(found)
        found += self._quote(self._statements.gist(part.lines), filling)
        return _in_order(found)

    def _heading(self, section: Part) -> list[Topic]:
        if section.title and not headings.is_stock(section.title):
            return self._first([self._at(section, section.title)])
        return []

    def _definitions(self, part: Part, within: str | None = None) -> Iterator[Topic]:
        subjects = self._subjects.taught_in(part.lines)
        if self._source.is_spoken:  # A speaker may explain a thing long after naming it.
            subjects += [each for each in self._subjects.of(part.lines) if each.home]
        for subject in subjects[:MAX_CANDIDATES]:
            if subject.key in self._explained or (within and not _is_named_in(within, subject)):
                continue
            if told := self._statements.definition(subject, part.lines, named=True):
                self._explained.add(subject.key)
                yield told

    def _names(self, part: Part, title: str, least: float = STRONG) -> Iterator[Topic]:
        """Offer the concepts that a speaker brings in without a sentence fit to quote."""
        stretch = Stretch(self._source, part.lines)
        for subject in self._subjects.taught_in(part.lines):
            is_shown = subject.key in self._explained or _is_named_in(title, subject)
            is_wanted = subject.strength >= least and not stretch.is_aside(subject.name)
            if subject.home and is_wanted and not is_shown:
                yield Topic(self._namer.name(subject), subject.home.spot)

    def _quote(self, offers: Iterable[Topic], wanted: int) -> list[Topic]:
        """Take sentences, none of them twice, under whatever name."""
        found: list[Topic] = []
        for _ in range(wanted):
            found += self._first(each for each in offers if each.spot not in self._quoted)
            self._quoted.update(each.spot for each in found)
        return found

    def _first(self, offers: Iterable[Topic]) -> list[Topic]:
        """Take the first offer whose label is free, if there is one."""
        for topic in offers:
            if (key := label_key(clean(topic.label))) not in self._labels:
                self._labels.add(key)
                return [topic]
        return []


def _is_named_in(title: str, subject: Subject) -> bool:
    return set(keywords(subject.name)) <= set(keywords(title))


def _in_order(topics: list[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda each: (each.spot.page, each.spot.start) if each.spot else ())
