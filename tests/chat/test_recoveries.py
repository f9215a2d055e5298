from datetime import UTC, datetime, timedelta

import pytest

from buddy_chat.records import EpisodeRecord, SignalRecord
from buddy_chat.recoveries import recoveries


def placed(minute, page=5):
    at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=minute)
    return {"space": "me", "document_id": "doc", "session_id": "s", "at": at, "page": page}


def stuck(minute, then, *, assisted=True, page=5):
    return EpisodeRecord(
        **placed(minute, page), state="stuck", seconds=30, assisted=assisted, then=then
    )


def said(minute, signal, page=5, **more):
    return SignalRecord(
        **placed(minute, page), signal=signal, title="A Book", label="", concepts=[], **more
    )


@pytest.mark.parametrize(
    ("episodes", "signals", "counts"),
    [
        ([stuck(0, "idle"), stuck(1, "focused")], [], (1, 1)),
        ([stuck(0, "focused"), stuck(1, None)], [], (2, 1)),
        ([stuck(0, None), stuck(90, "focused")], [], (2, 1)),
        ([stuck(0, "stuck"), stuck(1, "focused", page=6)], [], (2, 1)),
        ([stuck(0, None)], [said(10, "understood")], (1, 1)),
        ([stuck(0, None)], [said(10, "understood", page=6), said(90, "understood")], (1, 0)),
        ([stuck(0, "focused")], [said(0, "stuck", detected=True, withdrawn=True)], (0, 0)),
    ],
    ids=[
        "a glance at another tab",
        "a relapse",
        "another try much later",
        "another page",
        "understood after the session",
        "understood elsewhere or much later",
        "a dismissed guess",
    ],
)
def test_each_struggle_with_a_page_counts_once(episodes, signals, counts):
    helped, unhelped = recoveries(episodes, signals)
    assert ((helped.episodes, helped.recovered), unhelped.episodes) == (counts, 0)


def test_a_struggle_with_no_assist_is_counted_apart():
    helped, unhelped = recoveries([stuck(0, "focused", assisted=False)], [])
    assert (helped.episodes, unhelped.episodes, unhelped.recovered) == (0, 1, 1)
