"""Reading Mastery."""

from buddy_profile.life import Life
from buddy_profile.reading import Moment, standings
from buddy_profile.signals.measure import Measure, needs, share
from buddy_profile.windows import Window, monday
from buddy_profile.wording import figure
from buddy_shared.text.wording import counted

# With fewer, the part weeks at either end would hold much of a new reader's reading.
MIN_WHOLE_WEEKS = 4


def measures(life: Life, window: Window) -> list[Measure]:
    rules, moments = life.rules, life.read_within(window)
    sessions = {each.session for each in moments if each.session}
    lacking = needs(len(sessions), rules.minimums.reading_sessions, "reading session")
    pages = [each for each in moments if each.what == "read"]
    known = standings(life.moments, window.last)

    met = {idea for page in pages for idea in page.ideas}
    clear = met.difference(each.idea for each in known if each.is_open)
    confusions = [each for each in known if any(stuck.day in window for stuck in each.stuck)]
    resolved = sum(not each.is_open for each in confusions)
    signals = {moment for each in confusions for moment in (*each.stuck, each.last)}
    weekly = _days_a_week(life, window, pages)
    return [
        Measure(
            "concepts_clear",
            "Concepts read that are not open confusions",
            share(len(clear), len(met)),
            f"no open confusion on {len(clear):,} of the {counted(len(met), 'concept')} read",
            pages,
            lacking or needs(len(met), 1, "concept on a page read"),
        ),
        Measure(
            "confusions_resolved",
            "Confusions resolved",
            share(resolved, len(confusions)),
            f"{resolved} of {counted(len(confusions), 'confusion')} resolved",
            [each for each in moments if each in signals],
            needs(len(confusions), rules.minimums.confusions, "confusion"),
        ),
        Measure(
            "reading_days",
            "Days read a week",
            weekly / rules.targets.reading_days,
            f"reading on {figure(weekly)} {'day' if weekly == 1 else 'days'} a week, "
            f"against a target of {rules.targets.reading_days:g}",
            pages,
            lacking,
        ),
    ]


def _days_a_week(life: Life, window: Window, pages: list[Moment]) -> float:
    days = {each.day for each in pages}
    weeks = life.coverage.weeks(["reading"], window.first, window.last)
    if len(weeks) >= MIN_WHOLE_WEEKS:
        return sum(monday(day) in weeks for day in days) / len(weeks)
    return len(days) / max(1, ((max(days) - min(days)).days + 1) / 7) if days else 0
