from datetime import UTC, datetime, timedelta

import pytest

from buddy_chat.reading.detector import Detector, Spot
from buddy_chat.reading.offers import cooled_down
from buddy_chat.reading.pace import words_in
from buddy_chat.records import OfferRecord
from buddy_shared.contracts.timeline import ConceptName
from tests.support.readers import Reader

START = datetime(2025, 1, 1, tzinfo=UTC)
WORDS = 300


def states(signals, known_pace=(), words=WORDS):
    """Give each change of state, with its page."""
    detector, changes = None, []
    for seconds, page, event in signals:
        spot, at = Spot(page=page, label="", section="", words=words), timedelta(seconds=seconds)
        if not detector:
            detector = Detector.starting(spot, START + at, list(known_pace))
            changes.append(("focused", page))
        for turn in detector.observe(event, spot, START + at).turns:
            if changes[-1][0] != turn.state:
                changes.append((turn.state, turn.page))
    return changes


def lingering(seconds, page=1, start=0):
    return [(start + t, page, "activity" if t else "view") for t in range(0, seconds + 1, 20)]


def simulated(kind):
    reader = Reader(kind, [WORDS] * 400, first_page=10, seed=1)
    return states(reader), reader


@pytest.mark.parametrize("kind", ["steady", "slow", "skimming"])
def test_an_even_pace_is_focus_whatever_the_speed(kind):
    assert simulated(kind)[0] == [("focused", 10)]


def test_a_struggle_is_placed_on_its_page_and_ends_with_moving_on():
    changes, reader = simulated("stuck")
    assert changes[1:] == [("stuck", reader.hard_page), ("focused", reader.hard_page + 1)]


def test_slowing_over_a_long_sitting_is_tiredness():
    assert [state for state, _ in simulated("tired")[0]] == ["focused", "tired"]


def test_a_hidden_tab_and_a_break_are_idle_and_never_stuck():
    assert [state for state, _ in simulated("away")[0]][1:] == ["idle", "focused"] * 2


@pytest.mark.parametrize(
    ("seconds_a_word", "words", "state"),
    [(0.2, WORDS, "stuck"), (0.6, WORDS, "focused"), (0.2, 3 * WORDS, "focused")],
)
def test_time_is_judged_by_the_readers_pace_and_the_pages_length(seconds_a_word, words, state):
    assert states(lingering(300), [seconds_a_word] * 8, words)[-1][0] == state


def test_flipping_back_again_and_again_is_stuck_sooner_than_time_alone():
    flips = [(70 + 10 * n, page, "view") for n, page in enumerate([4, 5] * 3)]
    assert states([*lingering(60, page=5), *flips])[-1] == ("stuck", 5)
    assert states(lingering(140, page=5)) == [("focused", 5)]


def test_flipping_within_seconds_is_looking_for_a_place():
    assert states((n, page, "view") for n, page in enumerate([5, 4] * 6)) == [("focused", 5)]


def test_a_page_that_is_only_left_open_is_idle():
    assert states((t, 1, "view") for t in range(0, 3600, 30)) == [("focused", 1), ("idle", 1)]


def test_a_break_ends_tiredness():
    changes = states([(0, 1, "tired"), (20, 1, "hidden"), (900, 1, "view")])
    assert [state for state, _ in changes] == ["focused", "tired", "idle", "focused"]


def test_chinese_is_not_one_long_word():
    assert words_in("概念" * 400) == 400


@pytest.mark.parametrize(
    ("outcomes", "minutes"),
    [([None], 10), (["dismissed"], 20), (["dismissed"] * 3, 80), (["dismissed", "accepted"], 10)],
)
def test_the_cool_down_doubles_with_each_dismissal_until_one_is_accepted(outcomes, minutes):
    concept = ConceptName(id="doc:atom", name="atom")
    offers = [
        OfferRecord(space="me", at=START, page=1, concept=concept, outcome=each)
        for each in outcomes
    ]
    assert not cooled_down(offers, START + timedelta(minutes=minutes - 1))
    assert cooled_down(offers, START + timedelta(minutes=minutes))
