"""Whether a model's map is good enough to replace the one that the rules made."""

from bisect import bisect_left

from buddy_mindmap.parts import Part
from buddy_mindmap.source import Source
from buddy_mindmap.topics import MIN_CORE_POINTS, Topic
from buddy_mindmap.written.grounding import Grounded
from buddy_shared.text.language import Language, language_of

MAX_UNSUPPORTED_SHARE = 0.35
# The document is cut into this many stretches, and the map may miss one that the rules' has.
STRETCHES = 5
# Five core points with two lines under each.
MIN_LINES = 15


def fault_of(
    written: Grounded, by_rules: Topic, source: Source, body: Part, language: Language
) -> str | None:
    """Say what is wrong with the map, to follow "the model's map", or None if nothing is."""
    points = written.root.children
    labels = [topic.label for depth, topic in written.root.walk() if depth]
    if written.unsupported > MAX_UNSUPPORTED_SHARE * written.written:
        return (
            f"had {written.unsupported} lines of {written.written} that the text does not support"
        )
    if len(points) < max(1, min(MIN_CORE_POINTS, len(by_rules.children))):
        return f"had too few core points ({len(points)})"
    thin = len(labels) < min(MIN_LINES, (len(list(by_rules.walk())) - 1) // 2)
    if thin or 2 * sum(bool(point.children) for point in points) < len(points):
        return "had too little under its core points"
    covered = _covered(written.root, source, body)
    if covered < _covered(by_rules, source, body) - 1:
        return f"drew on only {covered} of {STRETCHES} equal stretches of the document"
    if language_of(" ".join(labels)) != language:
        return "was not in the language that was asked for"
    return None


def _covered(root: Topic, source: Source, body: Part) -> int:
    numbers = [line.number for line in body.lines]
    spots = (topic.spot for _, topic in root.walk() if topic.spot)
    places = (bisect_left(numbers, source.number_at(spot.page, spot.start)) for spot in spots)
    return len({min(STRETCHES - 1, place * STRETCHES // len(numbers)) for place in places})
