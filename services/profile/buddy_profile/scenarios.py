"""Three courses that the scores could take. They are illustrations, not forecasts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from buddy_profile.actions.planning import options, plan
from buddy_profile.life import Life
from buddy_profile.ratings import remarks
from buddy_profile.scoring import TOP, Assessment, best
from buddy_profile.windows import YEAR_DAYS
from buddy_profile.wording import CAVEAT, slug
from buddy_shared.contracts.profile import (
    NOT_ENOUGH,
    Course,
    Dimension,
    Projection,
    Report,
    Scenario,
)
from buddy_shared.text.wording import dated, listed

YEARS = (1, 5, 10)
# Each course, what it supposes, and how many actions a week it asks for.
COURSES: dict[Course, tuple[str, int]] = {
    "Drift": ("if present trends go on and then level off", 3),
    "Rebalance": ("if you get back to your own best, and at least a point above today", 4),
    "Transformation": ("if you go halfway from that best to a full score", 5),
}
# Being this many points from where a course leads doubles a dimension's claim on the week.
DOUBLING_POINTS = 2
ILLUSTRATION = "This is an illustration, not a forecast."


@dataclass(frozen=True)
class Outlook:
    """A `score`, its yearly `slope` and the `best` that it has been."""

    dimension: Dimension
    score: float
    slope: float
    best: float

    def at(self, course: Course, years: int) -> float:
        fading = exp(-years)
        drift = min(TOP, max(0, self.score + self.slope * (1 - fading)))
        goal = min(TOP, max(self.best, self.score + 1))
        if course == "Transformation":
            goal = (goal + TOP) / 2
        eased = goal + (self.score - goal) * fading
        return round(drift if course == "Drift" else max(drift, eased), 1)


def outlooks(life: Life, assessments: Sequence[Assessment]) -> list[Outlook]:
    return [
        Outlook(each.now.dimension, value, _slope(each), best(life, each))
        for each in assessments
        if (value := each.now.value) is not None
    ]


def favour(ahead: Sequence[Outlook], course: Course) -> dict[Dimension, float]:
    """Drift guards what would fall, and the others push what has furthest to rise."""
    sign = -1 if course == "Drift" else 1
    return {
        each.dimension: 1 + max(0, sign * (each.at(course, 1) - each.score)) / DOUBLING_POINTS
        for each in ahead
    }


def project(life: Life, assessments: Sequence[Assessment]) -> Report:
    as_of = dated(life.as_of or life.today)
    if not (ahead := outlooks(life, assessments)):
        named = listed(each.now.dimension for each in assessments) if len(assessments) < 3 else ""
        summary = (
            f"There is {NOT_ENOUGH} for scenarios as of {as_of}. They start from a score, and "
            f"there is none yet{named and ' for '}{named}. Your scores say what is missing."
        )
        return Report(summary=summary, enough=False, as_of=life.as_of, findings=[])
    scored = [each for each in assessments if each.now.value is not None]
    choices, scenarios = options(life, scored), []
    lines = [f"From your scores as of {as_of}, in 1, 5 and 10 years:"]
    shown: list[str] = []
    for course, (supposing, count) in COURSES.items():
        actions = plan(life, choices, favour(ahead, course), slug(course), most=count)
        told = f"{course}, {supposing}: {_paths(ahead, course)}."
        fresh = [each.name for each in actions if each.name not in shown][:1]
        shown += fresh
        lines.append(" ".join([f"- {told}", *(f"This week: {each}." for each in fresh)]))
        scenarios.append(
            Scenario(
                id=life.id_for("scenario", slug(course)),
                name=course,
                description=f"{told} Those are for 1, 5 and 10 years from {as_of}. {ILLUSTRATION}",
                evidence=[each.evidence[0] for each in actions[:3]],
                projections=[_projection(each, course) for each in ahead],
                potential_action=actions,
            )
        )
    lines += [
        f"{e.now.dimension}: {' '.join(said)}" for e in scored if (said := remarks(life, e.now))
    ]
    lines.append(f"These are illustrations, not forecasts. {CAVEAT}")
    return Report(summary="\n".join(lines), enough=True, as_of=life.as_of, findings=list(scenarios))


def _slope(assessment: Assessment) -> float:
    if assessment.trend not in ("up", "down"):
        return 0
    return (assessment.change or 0) * YEAR_DAYS / assessment.now.window.days


def _paths(ahead: Sequence[Outlook], course: Course) -> str:
    moving, still = [], []
    for each in ahead:
        values = [each.at(course, years) for years in YEARS]
        if set(values) == {each.score}:
            still.append(f"{each.dimension} ({each.score:.1f})")
        else:
            path = ", ".join(f"{value:.1f}" for value in values)
            moving.append(f"{each.dimension} {each.score:.1f} → {path}")
    return "; ".join([*moving, f"no change in {listed(still)}"] if still else moving)


def _projection(outlook: Outlook, course: Course) -> Projection:
    one, five, ten = (outlook.at(course, years) for years in YEARS)
    return Projection(
        dimension=outlook.dimension,
        now=outlook.score,
        in_1_year=one,
        in_5_years=five,
        in_10_years=ten,
    )
