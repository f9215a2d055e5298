"""From a book and its concepts to a map: core points, what each holds, and the details."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from buddy_mindmap import headings
from buddy_mindmap.parts import Part, body_of
from buddy_mindmap.rules.dividing import core_parts
from buddy_mindmap.rules.naming import Namer, capitalised
from buddy_mindmap.rules.statements import Statements
from buddy_mindmap.rules.subjects import Subject, Subjects
from buddy_mindmap.source import Source
from buddy_mindmap.topics import Spot, Topic, clean, label_key, tidy
from buddy_shared.contracts.concepts import ConceptMap

# About what fits on one printed sheet.
MAX_NODES = 120
MAX_BRANCHES = 42
MAX_BRANCHES_OF_A_POINT = 7
MAX_DETAILS = 4
# A stretch without headings gets a branch for each so many characters, within these bounds.
CHARS_FOR_A_BRANCH = 1500
MIN_SUBJECTS, MAX_SUBJECTS = 2, 4
# A section gets a detail for each so many characters.
CHARS_FOR_A_DETAIL = 700


def draw(source: Source, concepts: ConceptMap) -> Topic:
    return tidy(_Drawing(source, concepts).whole())


class _Drawing:
    """Draws level by level, so that a label that two levels want goes to the higher."""

    def __init__(self, source: Source, concepts: ConceptMap) -> None:
        self._source = source
        self._subjects = Subjects(source, concepts)
        self._namer = Namer(source, self._subjects)
        self._statements = Statements(source, concepts)
        self._labels = {label_key(clean(source.book.title))}
        self._quoted: set[Spot | None] = set()
        self._explained: set[str] = set()

    def whole(self) -> Topic:
        parts = core_parts(body_of(self._source), self._source)
        points = self._titled(parts)
        most = min(MAX_BRANCHES_OF_A_POINT, MAX_BRANCHES // (len(points) or 1))
        branches = []
        for part, point in points:
            if len(part.children) > 1:
                titled = self._titled(_spread(part.children, most))
                point.children = [topic for _, topic in titled]
                branches += titled
        for part, point in points:
            point.children = point.children or self._by_subject(part)
        root = Topic(self._source.book.title, children=[point for _, point in points])
        room = (MAX_NODES - len(list(root.walk()))) // (len(branches) or 1)
        for part, branch in branches:
            wanted = min(MAX_DETAILS, room, 1 + part.size // CHARS_FOR_A_DETAIL)
            branch.children = self._details(part, max(1, wanted))
        return root

    def _titled(self, parts: list[Part]) -> list[tuple[Part, Topic]]:
        found = []
        # The author's own titles are claimed before those that are made up.
        for part in sorted(parts, key=lambda part: not part.title):
            reserved = {label_key(c.title) for c in part.children if part.is_group}
            offers = (t for t in self._namer.titles(part) if label_key(t) not in reserved)
            found += [(part, each) for each in self._take((self._at(part, t) for t in offers), 1)]
        return sorted(found, key=lambda pair: pair[0].lines[0].number)

    def _at(self, part: Part, title: str) -> Topic:
        until = part.lines[-1].spot if self._source.is_spoken else None
        return Topic(title, part.lines[0].spot, until=until)

    def _by_subject(self, part: Part) -> list[Topic]:
        """Branch by concept, each with its definition or the best sentence that has it."""
        wanted = min(MAX_SUBJECTS, max(MIN_SUBJECTS, part.size // CHARS_FOR_A_BRANCH))
        found: list[Topic] = []
        for subject in self._subjects.of(part.lines)[: 6 * wanted]:
            if len(found) < wanted and (branch := self._about(subject, part)):
                found.append(branch)
        found += self._quote(self._statements.gist(part.lines), MIN_SUBJECTS - len(found))
        if not found:  # Too terse for sentences: a list, a table or a poem.
            terse = (line for line in part.lines if line.kind != "heading")
            found = self._quote((Topic(line.text, line.spot) for line in terse), wanted)
        return _in_order(found)

    def _about(self, subject: Subject, part: Part) -> Topic | None:
        if subject.key in self._explained:
            return None
        having = [line for line in part.lines if self._subjects.stands_in(subject.key, line)]
        offers = self._statements.gist(part.lines, having)
        if subject.home in having and (told := self._statements.definition(subject, named=False)):
            offers = chain([told], offers)
        if not (said := self._quote(offers, 1)):
            return None
        self._explained.add(subject.key)
        spot = subject.home.spot if subject.home and subject.home in having else said[0].spot
        # If the name is already a title, the sentence can stand for it.
        return (self._take([Topic(capitalised(subject.name), spot, said)], 1) or said)[0]

    def _details(self, part: Part, wanted: int) -> list[Topic]:
        found: list[Topic] = []
        if len(part.children) > 1:
            for section in _spread(part.children, wanted):
                found += self._quote(self._definitions(section), 1) or self._heading(section)
        offers = chain(self._definitions(part), self._statements.gist(part.lines))
        return _in_order(found + self._quote(offers, wanted - len(found)))

    def _heading(self, section: Part) -> list[Topic]:
        if section.title and not headings.is_stock(section.title):
            return self._take([self._at(section, section.title)], 1)
        return []

    def _definitions(self, part: Part) -> Iterator[Topic]:
        for subject in self._subjects.taught_in(part.lines):
            told = self._statements.definition(subject, named=True)
            if told and subject.key not in self._explained:
                self._explained.add(subject.key)
                yield told

    def _quote(self, offers: Iterable[Topic], wanted: int) -> list[Topic]:
        """Take sentences, none of them twice, under whatever name."""
        found: list[Topic] = []
        for _ in range(wanted):
            found += self._take((each for each in offers if each.spot not in self._quoted), 1)
            self._quoted.update(each.spot for each in found)
        return found

    def _take(self, offers: Iterable[Topic], wanted: int) -> list[Topic]:
        def unseen(topic: Topic) -> bool:
            key = label_key(clean(topic.label))
            is_new = key not in self._labels
            self._labels.add(key)
            return is_new

        return list(islice(filter(unseen, offers), wanted))


def _spread(parts: list[Part], most: int) -> list[Part]:
    """Take the largest part from each of so many even runs, and one with a real title first."""
    if len(parts) <= most:
        return parts
    ends = [len(parts) * n // most for n in range(most + 1)]
    return [
        max(parts[a:b], key=lambda part: (not headings.is_stock(part.title), part.size))
        for a, b in pairwise(ends)
    ]


def _in_order(topics: list[Topic]) -> list[Topic]:
    return sorted(
        topics, key=lambda topic: (topic.spot.page, topic.spot.start) if topic.spot else ()
    )
