"""The pattern tool: all that was found, or what bears on a question."""

from collections.abc import Sequence
from datetime import date
from statistics import median

from buddy_profile.entries import quotes
from buddy_profile.ledger import by_category, total
from buddy_profile.life import Life
from buddy_profile.patterns.finding import find, worth_testing
from buddy_profile.patterns.series import SPENDING, Weekly, Year
from buddy_profile.patterns.telling import context, highest, pattern
from buddy_profile.windows import SIX_DAYS, before, monday, whole_weeks
from buddy_profile.wording import money, quoted
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.profile import NOT_ENOUGH, Report
from buddy_shared.text.keywords import keywords
from buddy_shared.text.wording import counted, dated, listed

PEAKS = 3
PARTS = 3
_ASKED_BY = {
    "work_hours": "work overwork overtime job meeting busy workload",
    "exercise": "exercise workout run gym fitness sport train active",
    "social": "social socialise socialize friend family people contact",
    "learning": "learn study read course class",
    "reflections": "reflect reflection journal diary",
    "sleep": "sleep slept energy tired rest",
    SPENDING: "spend spent overspend money expense cost splurge purchase buy budget finance",
}


def analyse(life: Life, about: str = "", facts: Sequence[KnownFact] = ()) -> Report:
    rules = life.rules.patterns
    # Reading a book today does not move the end of last year's diary.
    end = life.asked or life.coverage.end(life.today, ["payment", "mail", "prose"]) or life.as_of
    year = _year(life, end or life.today)
    stems = set(keywords(about))
    domains = [name for name, words in _ASKED_BY.items() if stems & set(keywords(words))]
    if SPENDING in domains and not life.asked and not _named(year, stems, [SPENDING], life):
        year = _year(
            life, next(iter(life.coverage.ends(["payment"], life.today)), year.weeks[-1] + SIX_DAYS)
        )
    named, as_of = _named(year, stems, domains, life), year.weeks[-1] + SIX_DAYS
    tested = worth_testing(year.series, rules)
    if not tested or (domains and not named):
        subject = f" in {listed(each.replace('_', ' ') for each in domains)}" if domains else ""
        summary = (
            f"There is {NOT_ENOUGH} for patterns{subject} as of {dated(end or as_of)}. "
            f"They need records, such as a diary, a calendar or a statement, for {rules.min_weeks} "
            "weeks or more."
        )
        return Report(summary=summary, enough=False, as_of=life.as_of, findings=[])

    ids = {each.id for each in named}
    found = [f for f in find(year.series, rules) if not ids or ids & {s.id for s in f.series}]
    patterns = [pattern(life, each, facts) for each in found]
    scope = f"the {counted(len({w for s in tested for w in s.known}), 'week')} up to {dated(as_of)}"
    subjects = [each for each in named if each.id in domains] or named
    if patterns:
        lines = [f"In {scope}:", *(f"- {each.description}" for each in patterns)]
    elif named:
        lines = [
            f"In {scope}, no trend or link in {listed(s.name for s in subjects)} "
            "stands out from chance."
        ]
    else:
        names = dict.fromkeys(each.name if each.domain != SPENDING else SPENDING for each in tested)
        lines = [
            f"In {scope}, no trend or link stands out from chance. I looked at {listed(names)}."
        ]
    if any(each.kind == "link" for each in patterns):
        lines.append("A link says what goes together, not why.")
    lines += [line for each in subjects[:2] for line in _peaks(year, each, facts)]
    if any(s.domain == SPENDING for s in (*named, *(s for each in found for s in each.series))):
        others = [f"payments in {each or 'no named currency'}" for each in year.others]
        lines.append(f"Spending leaves out {listed(['monthly bills', 'transfers', *others])}.")
    return Report(summary="\n".join(lines), enough=True, as_of=life.as_of, findings=list(patterns))


def _year(life: Life, end: date) -> Year:
    count = life.rules.patterns.weeks
    return Year(life, whole_weeks(before(end, 7 * count + 6), end)[-count:] or [monday(end)])


def _named(year: Year, stems: set[str], domains: Sequence[str], life: Life) -> list[Weekly]:
    """A category that is named narrows spending to itself."""
    known = [each for each in year.series if len(each.known) >= life.rules.patterns.min_weeks]
    categories = [
        each for each in known if stems & set(keywords(each.id.partition(":")[2].replace("_", " ")))
    ]
    wanted = [each for each in domains if each != SPENDING or not categories]
    return [each for each in known if each.domain in wanted] + categories


def _peaks(year: Year, series: Weekly, facts: Sequence[KnownFact]) -> list[str]:
    values = dict(zip(series.weeks, series.values, strict=True))
    usual = median(each for each in series.values if each is not None)
    lines = [
        f"- Week of {dated(week)}: {series.amount(value)}, with {_made_of(year, series, week)}."
        for week in highest(series)[:PEAKS]
        if (value := values[week] or 0) > max(usual, 0)
    ]
    opening = f"In a usual week, {series.name} comes to {series.amount(usual)}."
    highs = f"{opening} The highest were:" if lines else opening
    return [highs, *lines, *filter(None, [context(series, facts)])]


def _made_of(year: Year, series: Weekly, week: date) -> str:
    traces = series.largest(week)
    if series.domain != SPENDING:
        return listed(quoted(each.quote, 60) for each in quotes(traces, 2, series.id)) or "reading"
    parts = []
    for name, paid in by_category(each for each in year.outgoings if each.entry in traces)[:PARTS]:
        payees = list(dict.fromkeys(each.payee for each in paid if each.payee not in ("", name)))
        where = f" ({', '.join(payees[:2])})" if payees else ""
        parts.append(f"{money(total(paid), year.currency)} on {name.replace('_', ' ')}{where}")
    return listed(parts)
