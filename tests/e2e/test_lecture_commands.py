"""The commands on a lecture, whose places are times."""

import json

import pytest

from buddy_shared.contracts.refs import clock
from tests.support.lectures import automatic_captions, spoken_words, srt


@pytest.fixture
def times(buddy):
    """Add a lecture, and give the start and end of each of its pages."""
    document = buddy.add("landforms.srt", automatic_captions(spoken_words()).encode())
    return buddy.get(f"/api/documents/{document['id']}/outline")["spoken"]


def test_any_time_in_a_lecture_names_its_page(buddy, times):
    def page(second):
        return json.loads(buddy.cli("where", "--label", clock(second), "--json").stdout)["ref"][
            "page"
        ]

    start = times[2][0]
    assert [page(at) for at in (0, start - 1, start, times[-1][1])] == [1, 2, 3, len(times)]
    for command in ("concepts", "path", "stuck", "understood"):
        ran = buddy.cli(command, "landforms", "--label", f"0:{clock(start + 7):0>5}")
        assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(("label", "cause"), [("9:00:00", "ends before"), ("2:75", "not a time")])
def test_a_time_that_a_lecture_lacks_is_refused_with_the_range(buddy, times, label, cause):
    refused = buddy.cli("where", "--label", label)
    said = " ".join(refused.stderr.split())
    assert (refused.returncode, cause in said) == (1, True)
    assert f"Try 0:00 to {clock(times[-1][1])}." in said


def test_a_lecture_is_cited_by_time_alone(buddy, times):
    shown = buddy.cli("where", "--page", 3).stdout
    assert shown.startswith(f"landforms, {clock(times[2][0])}: ")


def test_things_happen_at_a_time_and_not_on_it(buddy):
    lines = ["A moraine is a ridge of rock that a glacier leaves behind.", "Each moraine is old."]
    lines += [f"We walked on for {n} more miles, and the weather held." for n in range(2, 30)]
    lines += ["A tarn is a lake that a moraine holds back.", "The tarn drains through the moraine."]
    document = buddy.add("walk.srt", srt(lines, seconds=15).encode())
    last = document["pages"]
    answer = buddy.ask("Where am I?", document_id=document["id"], page=1)["answer"]
    assert answer.startswith("You are at 0:00 of walk")
    buddy.cli("stuck", "--page", 1)
    shown = " ".join(buddy.cli("stuck", "--page", last).stdout.split())
    assert "stuck at 0:00" in shown
    assert "explained at 0:00" in shown
