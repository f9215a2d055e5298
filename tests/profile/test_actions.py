from dataclasses import replace
from datetime import timedelta

from buddy_profile.actions import planning
from buddy_profile.observations import Goal
from buddy_profile.person import describe
from buddy_profile.scoring import assess_all
from tests.profile.made_up import TODAY, at_page, booked, day, diary, life, month, paid, runs, wrote

READING = [
    at_page("read", day(0, 1), 1, "tide", "orbit"),
    at_page("read", day(0, 1), 2, "tide", "neap"),
    at_page("stuck", day(0, 1), 2, "neap"),
]


def advised(someone, favour=None):
    options = planning.options(someone, assess_all(someone))
    return planning.report(someone, planning.plan(someone, options, favour or {}))


def overspender():
    ledger = [each for number in (4, 5, 6) for each in month(number, 2300)]
    swims = [booked(day(n, 1), "Swim (40m) - Lido", workout=True, minutes=40) for n in range(9)]
    met = [wrote(day(n, 5), contact=True, people=["ana"]) for n in range(6)]
    return diary() + ledger + swims + met


def test_the_largest_weighted_shortfall_comes_first():
    actions = advised(life(overspender())).findings
    assert [each.signal for each in actions[:3]] == ["savings_rate", "exercise", "contact_weeks"]
    assert (actions[1].name, actions[1].duration) == ("Book “Swim” again", "PT40M")
    assert f"{actions[1].start_time:%A}" == "Tuesday"


def test_each_action_has_a_day_of_its_own_and_records_that_exist():
    entries = overspender()
    actions = advised(life(entries)).findings
    assert 3 <= len(actions) <= 5
    assert len({each.start_time for each in actions}) == len(actions)
    for action in actions:
        assert TODAY < action.start_time <= TODAY + timedelta(7)
        assert action.evidence
        assert {each.quote for each in action.evidence} <= {e.memory.record.text for e in entries}


def test_a_scenario_can_favour_a_dimension():
    assert advised(life(overspender()), {"Social Bond": 3}).findings[0].name == "Make time for Ana"


def test_a_falling_score_is_favoured():
    def merit(earlier):
        someone = life(diary(27) + runs(range(13), 30) + runs(range(13, 27), earlier))
        return max(each.merit for each in planning.options(someone, assess_all(someone)))

    assert merit(75) > merit(30)


def test_no_evidence_no_action():
    report = advised(life(diary()))
    assert (report.enough, report.findings) == (False, [])
    assert "not enough evidence" in report.summary


def test_one_sitting_with_a_book_is_enough_for_actions():
    actions = advised(life(moments=READING)).findings
    assert len(actions) >= 3
    assert "“neap”" in actions[0].name
    assert any(each.name.startswith("Go on with Tides") for each in actions)


def test_a_confusion_that_is_resolved_needs_no_action():
    someone = life(moments=[*READING, at_page("understood", day(0, 2), 2, "neap")])
    assert "confusions_resolved" not in {each.signal for each in advised(someone).findings}


def test_a_missed_card_is_an_action_until_it_is_passed():
    missed, passed = (
        replace(at_page(what, day(0, n), 1, "orbit"), checked=True)
        for n, what in enumerate(("stuck", "understood"), 2)
    )
    assert "You missed its card" in str(advised(life(moments=[*READING, missed])).findings)
    assert "orbit" not in str(advised(life(moments=[*READING, missed, passed])).findings)


def test_someone_who_only_reads_has_a_profile():
    (person,) = describe(life(moments=READING), [], [], None).findings
    assert [each.name for each in person.knows_about] == ["tide"]
    assert [each.name for each in person.struggles_with] == ["neap"]


def test_difficulties_alone_are_not_given_as_skills():
    assert "no skill" not in describe(life(moments=READING), [], [], "skills").summary
    opening, *rest = describe(life(moments=READING[2:]), [], [], "skills").summary.splitlines()
    assert "your records name no skill" in opening
    assert rest == ["- Still confusing: neap."]


def test_a_cut_spares_necessities():
    extra = [
        paid(day(week, 2), amount, category)
        for week in range(12)
        for amount, category in [(400, "pharmacy"), (20, "dining")]
    ]
    assert advised(life(overspender() + extra)).findings[0].name.startswith("Cap dining")


def test_a_goal_takes_one_of_the_weeks_actions():
    stated = wrote(day(5), "I want to build a canoe.")
    goal = Goal(text=stated.shows.prose, stated=stated.memory.id)
    actions = advised(life([*diary(), stated], [goal])).findings
    assert ["canoe" in each.name for each in actions] == [True]
