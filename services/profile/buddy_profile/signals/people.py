"""Social Bond."""

from collections import defaultdict
from collections.abc import Iterable

from buddy_profile.entries import Entry
from buddy_profile.life import Life
from buddy_profile.signals.measure import CONTACTS, Measure, in_weeks, needs, positive
from buddy_profile.windows import Window
from buddy_shared.text.wording import counted, listed

NAMED = 6


def by_person(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Give each person's contacts, under a name fit to show, the most often met first."""
    met = defaultdict(list)
    for entry in entries:
        for name in dict.fromkeys(entry.shows.people if entry.shows.contact else ()):
            met[name.title()].append(entry)
    return dict(sorted(met.items(), key=lambda each: -len(each[1])))


def measures(life: Life, window: Window) -> list[Measure]:
    rules, entries = life.rules, life.within(window)
    weeks = life.coverage.weeks(CONTACTS, window.first, window.last)
    contacts = [each for each in entries if each.shows.contact]
    lacking = [
        *needs(
            len(weeks),
            rules.scores.min_weeks,
            "week of a diary, calendar or mail",
            "weeks of a diary, calendar or mail",
        ),
        *needs(
            len(contacts), rules.minimums.contacts, "contact outside work", "contacts outside work"
        ),
    ]
    close = {name: met for name, met in by_person(contacts).items() if len(met) > 1}
    with_them = {entry for met in close.values() for entry in met}
    names = [*list(close)[:NAMED], "others"] if len(close) > NAMED else list(close)
    words = f"{counted(len(close), 'person', 'people')} met or written to twice or more"
    tones = ((each, each.shows.bond) for each in entries)
    return [
        in_weeks("contact_weeks", "contact outside work", contacts, weeks, lacking),
        Measure(
            "people",
            "People in regular contact",
            len(close) / rules.targets.people,
            f"{words} ({listed(names)})" if names else words,
            [each for each in contacts if each in with_them] or contacts,
            lacking,
        ),
        positive("warmth", "relationships", tones, rules.minimums.relationship_entries),
    ]
