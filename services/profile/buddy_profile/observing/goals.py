"""Gathers the statements of one aim, with the events and entries that follow it up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from buddy_profile.observations import Goal, Observation
from buddy_profile.observing.parts import event_of
from buddy_profile.observing.prose import ENOUGH
from buddy_profile.observing.topics import Topic, bare_aim, figures_in, topic_of
from buddy_shared.contracts.records import Memory
from buddy_shared.embedders.port import Vectors

# Only the latest so many topics are compared, so that their vectors stay in memory.
MOST_TOPICS = 3000
# The likeness at which a text is about a goal. One that hardly reads as news needs more.
ABOUT = 0.55
DOUBT_COSTS = 0.5
# The likeness at which two statements are of one aim, however doubtful the first.
SAME = 1.0
# What it adds to name a goal's subject as a known thing, or to have one of its words in a title.
NAMED, TITLED = 0.25, 0.1
# The score at which an aim is a goal though nothing follows it.
CLEAR = 0.1
# So many bookings for a project bear out a doubtful aim, as does one plain entry.
BORNE_OUT = 3


@dataclass(frozen=True)
class Mention:
    """`figures` are those of all the updates in its record.

    An event `is_habit` if it is one that people keep up with no goal, such as a swim or a class.
    """

    memory_id: str
    kind: Literal["aim", "update", "event"]
    text: str
    score: float = 0
    figures: frozenset[str] = frozenset()
    is_habit: bool = False

    @property
    def topic(self) -> Topic:
        return topic_of(bare_aim(self.text) if self.kind == "aim" else self.text)

    def leaning(self, goal: Topic) -> float:
        """Give what its wording adds to its likeness to a goal."""
        if self.kind == "event":
            hint = TITLED * bool(self.topic.keys & goal.keys)
        else:
            hint = NAMED * bool(self.topic.named & goal.keys)
        return hint + DOUBT_COSTS * min(0, self.score)


def mentions_in(observed: Sequence[tuple[Memory, Observation]]) -> list[Mention]:
    """Give all that might bear on a goal. What is doubtful must share a word with an aim."""
    found: list[Mention] = []
    aimed_at: set[str] = set()
    for memory, seen in observed:
        aimed_at.update(*(topic_of(text).keys for text in seen.aims))
        for each in _mentions(memory, seen) if aimed_at else ():
            is_doubtful = each.score < ENOUGH
            if each.topic.words and (not is_doubtful or each.topic.keys & aimed_at):
                found.append(each)
    latest = set(list(dict.fromkeys(each.topic for each in reversed(found)))[:MOST_TOPICS])
    return [each for each in found if each.topic in latest]


def gathered(mentions: Sequence[Mention], directions: Mapping[str, Vectors]) -> list[Goal]:
    """A doubtful aim is a goal only once its owner plainly comes back to it, or books it."""
    goals: dict[Topic, Goal] = {}
    support: Counter[Topic] = Counter()
    likenesses: dict[Topic, dict[Topic, float]] = {}
    for mention in mentions:
        own = mention.topic
        known = likenesses.setdefault(own, {})
        known |= {each: each.likeness(own, directions) for each in goals.keys() - known}
        is_plain = mention.kind != "event" and mention.score > ENOUGH
        about = [each for each in goals if known[each] + mention.leaning(each) >= ABOUT]
        if mention.kind == "aim" and mention.score > CLEAR:
            # A clear statement does not join a stray remark that is only somewhat like it.
            about = [each for each in about if support[each] or known[each] >= SAME]
        if about:
            topic = max(
                about, key=lambda each: (support[each] >= BORNE_OUT or is_plain, known[each])
            )
            _follow_up(goals[topic], mention)
            if mention.memory_id != goals[topic].stated:
                support[topic] += _support(mention)
        elif mention.kind == "aim":
            goals.setdefault(own, Goal(text=mention.text, stated=mention.memory_id))
            support[own] += BORNE_OUT * (mention.score > CLEAR)
    return [goal for topic, goal in goals.items() if support[topic] >= BORNE_OUT]


def _support(mention: Mention) -> int:
    if mention.kind == "event":
        return int(not mention.is_habit)
    return BORNE_OUT * (mention.score > ENOUGH)


def _mentions(memory: Memory, seen: Observation) -> Iterator[Mention]:
    figures = figures_in(" ".join(seen.updates))
    for text, score in seen.aims.items():
        # News of an aim often repeats it, and is no new one.
        if score > ENOUGH or score > seen.updates.get(text, -1):
            yield Mention(memory.id, "aim", text, score, figures)
    for text, score in seen.updates.items():
        yield Mention(memory.id, "update", text, score, figures)
    if not seen.contact and (event := event_of(memory.record)):
        # A "budget review" at work is not for one's savings, nor is buying shoes a run.
        doubt = max(0, seen.sorts.get("work", 0), seen.sorts.get("errand", 0))
        yield Mention(
            memory.id, "event", event.title, -doubt, is_habit=seen.workout or seen.learning
        )


def _follow_up(goal: Goal, mention: Mention) -> None:
    lists = [goal.booked if mention.kind == "event" else goal.revisits]
    if mention.figures - figures_in(goal.text):
        lists.append(goal.measured)
    for ids in lists:
        if mention.memory_id not in (goal.stated, *ids[-1:]):
            ids.append(mention.memory_id)
