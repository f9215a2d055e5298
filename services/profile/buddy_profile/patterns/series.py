"""A life, week by week."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from buddy_profile.entries import Entry, Kind, Trace, once
from buddy_profile.ledger import Sum, by_category, sums, without_bills
from buddy_profile.life import Life
from buddy_profile.signals.body import usual_minutes, workouts
from buddy_profile.signals.measure import CONTACTS, DOINGS, LEARNING, OWN_WORDS
from buddy_profile.signals.mind import learning
from buddy_profile.windows import SIX_DAYS, monday
from buddy_profile.wording import figure, money

SPENDING = "spending"
# A series that is empty in nearly every week can show no pattern, and would weaken every test.
MIN_BUSY_WEEKS = 8
MAX_CATEGORIES = 12

Values = tuple[float | None, ...]


@dataclass(frozen=True)
class Weekly:
    """`parts` are the records with what each adds to its week. Of the `weeks`, some are `known`."""

    id: str
    name: str
    unit: str
    weeks: Sequence[date]
    known: Collection[date]
    parts: Sequence[tuple[Trace, float]]

    @property
    def domain(self) -> str:
        return self.id.partition(":")[0]

    @cached_property
    def values(self) -> Values:
        return self.without(())

    @cached_property
    def traces(self) -> set[Trace]:
        return {trace for trace, _ in self.parts}

    @property
    def can_show_a_pattern(self) -> bool:
        known = [each for each in self.values if each is not None]
        return len(set(known)) > 1 and sum(map(bool, known)) >= MIN_BUSY_WEEKS

    def without(self, traces: Collection[Trace]) -> Values:
        totals = dict.fromkeys(self.known, 0.0)
        for trace, amount in self.parts:
            if (week := monday(trace.day)) in totals and trace not in traces:
                totals[week] += amount
        return tuple(round(totals[week], 2) if week in totals else None for week in self.weeks)

    def largest(self, week: date) -> list[Trace]:
        parts = [each for each in self.parts if monday(each[0].day) == week]
        return [trace for trace, _ in sorted(parts, key=lambda each: -each[1])]

    def amount(self, value: float) -> str:
        return (
            money(value, self.unit) if self.domain == SPENDING else f"{figure(value)} {self.unit}"
        )

    def more(self, sign: float) -> str:
        if self.id == "sleep":
            return f"{'better' if sign > 0 else 'worse'} {self.name}"
        return f"{'more' if sign > 0 else 'less'} {self.name}"


class Year:
    """The series of some weeks. `outgoings` leave out monthly bills, and `others` currencies."""

    def __init__(self, life: Life, weeks: Sequence[date]) -> None:
        self.weeks = weeks
        self._life = life
        self._entries = [e for week in weeks for e in once(life.between(week, week + SIX_DAYS))]
        paid, self.others = sums(self._entries)
        self.currency = paid[0].currency if paid else ""
        self.outgoings = without_bills([each for each in paid if not each.is_income])
        self.series = [each for each in (*self._doings(), *self._spending()) if each.parts]

    def _doings(self) -> Iterator[Weekly]:
        entries, done = self._entries, workouts(self._entries)
        usual = usual_minutes(done)
        work = [(e, e.minutes / 60) for e in entries if e.kind == "event" and e.shows.work]
        yield self._weekly("work_hours", "booked work", "hours", ["event"], work)
        exercise = [(each, each.minutes or usual if usual else 1) for each in done]
        yield self._weekly(
            "exercise", "exercise", "minutes" if usual else "workouts", DOINGS, exercise
        )
        contacts = [(each, 1) for each in entries if each.shows.contact]
        yield self._weekly("social", "social contact", "contacts", CONTACTS, contacts)
        learnt = [(each, 1) for each in learning(entries, self._life.moments)]
        yield self._weekly("learning", "learning", "records", LEARNING, learnt)
        reflections = [(each, 1) for each in entries if each.shows.reflection]
        yield self._weekly("reflections", "reflection", "entries", OWN_WORDS, reflections)
        rest = [(each, each.shows.rest) for each in entries if each.shows.rest]
        yield self._weekly("sleep", "sleep and energy", "net entries", OWN_WORDS, rest)

    def _spending(self) -> Iterator[Weekly]:
        def weekly(series: str, name: str, paid: list[Sum]) -> Weekly:
            parts: list[tuple[Entry, float]] = [(each.entry, each.amount) for each in paid]
            return self._weekly(series, name, self.currency, ["payment"], parts)

        yield weekly(SPENDING, "spending", self.outgoings)
        groups = by_category(each for each in self.outgoings if each.category)
        for name, paid in sorted(groups, key=lambda group: -len(group[1]))[:MAX_CATEGORIES]:
            if len(paid) < len(self.outgoings):
                yield weekly(f"{SPENDING}:{name}", f"spending on {name.replace('_', ' ')}", paid)

    def _weekly(
        self,
        series: str,
        name: str,
        unit: str,
        kinds: Collection[Kind],
        parts: Sequence[tuple[Trace, float]],
    ) -> Weekly:
        weeks = self.weeks
        known = set(self._life.coverage.weeks(kinds, weeks[0], weeks[-1] + SIX_DAYS))
        return Weekly(
            series, name, unit, weeks, known, [p for p in parts if monday(p[0].day) in known]
        )
