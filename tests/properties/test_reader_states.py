"""What the detector may and may not conclude, from any signals at any times."""

from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import get_args

from hypothesis import example, given
from hypothesis import strategies as st

from buddy_chat.reading.detector import Detector, Spot
from buddy_chat.reading.pace import MIN_WORDS
from buddy_shared.contracts.chat import SignalKind
from tests.properties.seeded import SEEDED

START = datetime(2025, 1, 1, tzinfo=UTC)
KINDS = st.sampled_from(get_args(SignalKind)) | st.sampled_from(["view", "activity"])
# A client's clock may step back.
GAPS = st.sampled_from([-30, 0, 1, 20, 59, 170, 400, 100_000])
SIGNALS = st.lists(st.tuples(GAPS, st.integers(1, 4), KINDS), min_size=1, max_size=40)
PACES = st.lists(st.floats(0.17, 2), max_size=12)


def spot(page, words=None):
    return Spot(page=page, label="", section="", words=words or MIN_WORDS * page)


def timed(signals):
    times = accumulate(gap for gap, *_ in signals)
    for seconds, (_, page, kind) in zip(times, signals, strict=True):
        yield kind, spot(page), START + timedelta(seconds=seconds)


@SEEDED
@given(SIGNALS, PACES)
def test_time_runs_forward_and_no_more_is_counted_than_has_passed(signals, pace):
    detector = Detector.starting(spot(1), START, pace)
    seen = [detector.observe(*each) for each in timed(signals)]
    assert all(a.at <= b.at for a, b in pairwise(turn for each in seen for turn in each.turns))
    visits = [*(each.left.seconds for each in seen if each.left), detector.seconds_here]
    assert min(visits) >= 0
    assert sum(visits) <= (detector.last_input - START).total_seconds()


@SEEDED
@given(SIGNALS, PACES)
def test_the_readers_word_holds_whatever_came_before(signals, pace):
    allowed = {
        "stuck": {"stuck"},
        "hidden": {"idle"},
        "understood": {"focused", "tired"},
        "tired": {"tired", "stuck"},
    }
    detector = Detector.starting(spot(1), START, pace)
    for kind, place, at in timed(signals):
        turns = detector.observe(kind, place, at).turns
        assert kind not in allowed or turns[-1].state in allowed[kind]


@SEEDED
@given(SIGNALS, PACES)
@example([(170, 3, "view"), (170, 2, "activity"), (59, 1, "view")], [])
def test_a_restart_or_a_repeated_signal_changes_nothing(signals, pace):
    steady, shaken = (Detector.starting(spot(1), START, pace) for _ in range(2))
    for signal in timed(signals):
        steady.observe(*signal)
        for _ in range(2):
            shaken = Detector.model_validate_json(shaken.model_dump_json())
            seen = shaken.observe(*signal)
        assert (shaken, seen.became_stuck, seen.left) == (steady, False, None)


@SEEDED
@given(st.floats(0.1, 0.9), st.lists(st.integers(MIN_WORDS, 900), min_size=1, max_size=15))
def test_reading_on_at_an_even_pace_is_always_focus(pace, lengths):
    detector, at = Detector.starting(spot(1, lengths[0]), START, [max(pace, 0.18)]), START
    for page, words in enumerate(lengths, 1):
        for kind in ("view", *["activity"] * 9):
            turns = detector.observe(kind, spot(page, words), at).turns
            assert {turn.state for turn in turns} <= {"focused"}
            at += timedelta(seconds=pace * words / 10)
