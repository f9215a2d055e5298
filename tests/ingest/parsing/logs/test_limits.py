"""What is too large, too deep or endless is named, and takes nothing else with it."""

import json

import pytest

from buddy_ingest.parsing.limits import MAX_MAIL_CONTAINERS, MAX_RECORD_CHARS
from buddy_ingest.parsing.logs import archive, collecting
from buddy_ingest.parsing.logs.calendar import repeats
from buddy_shared.errors import TooLargeError
from tests.ingest.parsing.logs.test_calendar import BERLIN, calendar, event
from tests.ingest.parsing.logs.test_chatgpt import chat, said, zipped
from tests.ingest.parsing.logs.test_mail import mail
from tests.ingest.parsing.logs.test_native import line

HEADER, ROW = "Date,Payee,Amount\n", "2024-03-01,Shop,-5.00\n"
LONG = "x" * (MAX_RECORD_CHARS + 1)
SIXTY = ",".join(map(str, range(60)))


@pytest.mark.parametrize(
    ("filename", "write"),
    [
        ("a.jsonl", lambda count: line() * count),
        ("a.jsonl", lambda count: line() + "oops\n" * (count - 1)),
        ("a.csv", lambda count: HEADER + (ROW + ",,\n") * count),
        ("a.mbox", lambda count: mail() * count),
        ("a.ics", lambda count: calendar(event(BERLIN, f"RRULE:FREQ=DAILY;COUNT={count}"))),
    ],
)
def test_a_file_of_too_many_records_is_refused(read, monkeypatch, filename, write):
    monkeypatch.setattr(collecting, "MAX_FILE_RECORDS", 5)
    assert read(filename, write(5)).records
    with pytest.raises(TooLargeError, match=r"more than 5 .* Split it"):
        read(filename, write(6))


@pytest.mark.parametrize(
    ("filename", "content", "reason"),
    [
        ("a.jsonl", line() + line(more=json.loads("[" * 40 + "]" * 40)), "more than 32 deep"),
        ("a.jsonl", line() + '{"a":' * 5000, "more than 32 deep"),
        ("a.json", f"[{line()}," + "[" * 5000, "more than 32 deep"),
        ("a.jsonl", line() + line(id=LONG), "over 100,000 characters"),
        ("a.csv", HEADER + ROW + ROW.replace("Shop", LONG * 2), "longer than 100,000"),
        (
            "a.mbox",
            mail() + mail("Content-Type: message/rfc822\n\n" * (MAX_MAIL_CONTAINERS + 1)),
            "more than 100 parts",
        ),
        (
            "a.ics",
            calendar(
                event(BERLIN),
                event(BERLIN, f"RRULE:FREQ=DAILY;BYMINUTE={SIXTY};BYSECOND={SIXTY}", uid="b"),
            ),
            "more often than hourly",
        ),
    ],
    ids=["nested", "very nested", "array", "id", "row", "MIME", "each second"],
)
def test_an_item_past_a_limit_is_left_out_alone(read, filename, content, reason):
    log = read(filename, content)
    assert (len(log.records), len(log.warnings)) == (1, 1)
    assert reason in log.warnings[0]


def test_a_record_outlives_further_fields_that_are_too_long(read):
    log = read("a.jsonl", line(picture=LONG))
    assert (log.records[0].text, log.records[0].extra) == ("I ran.", {})
    assert "kept without its further fields" in log.warnings[0]


def test_searches_for_a_day_that_never_comes_end_and_spare_single_events(read, monkeypatch):
    monkeypatch.setattr(repeats, "MAX_REPEAT_STEPS", 1000)
    never = (event(BERLIN, "RRULE:FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30", uid=n) for n in "ab")
    log = read("a.ics", calendar(*never, event(BERLIN, uid="c")))
    assert len(log.records) == 2
    assert log.warnings == ["Event 2 was left out: the file's repeats take too long to work out."]


def test_a_zone_whose_clocks_change_each_second_is_unknown(read):
    rule = ["DTSTART:19700101T000000", "RRULE:FREQ=SECONDLY", "TZOFFSETFROM:+0100"]
    zone = ["BEGIN:VTIMEZONE", "TZID:Odd", "BEGIN:STANDARD", *rule, "TZOFFSETTO:+0100"]
    ends = ["END:STANDARD", "END:VTIMEZONE"]
    log = read("a.ics", calendar(*zone, *ends, event("DTSTART;TZID=Odd:20240322T090000")))
    assert "unknown time zone" in log.warnings[0]


def test_an_archive_that_unpacks_to_too_much_is_refused(read, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1_000_000)
    parts = {f"conversations-{n}.json": [chat(said("user", "a" * 600_000))] for n in range(2)}
    with pytest.raises(TooLargeError, match="more than 1 MB"):
        read("a.zip", zipped(parts))


def test_a_calendar_whose_own_zone_is_a_long_path_is_read_in_utc(read):
    log = read("a.ics", calendar("X-WR-TIMEZONE:" + "a/" * 2000 + "b", event(BERLIN)))
    assert len(log.records) == 1
