import pytest

from buddy_ingest.parsing.limits import MAX_EVENT_REPEATS

BERLIN = "DTSTART;TZID=Europe/Berlin:20240322T090000"


def event(*lines, uid="a", stamp="20240401"):
    fixed = [f"UID:{uid}", f"DTSTAMP:{stamp}T000000Z"]
    return "\r\n".join(["BEGIN:VEVENT", *fixed, *lines, "END:VEVENT"])


def calendar(*parts):
    return "\r\n".join(["BEGIN:VCALENDAR", *parts, "END:VCALENDAR", ""])


def times(log):
    return sorted(record.ts.isoformat(timespec="minutes") for record in log.records)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (
            [BERLIN, "DURATION:PT90M", "LOCATION:Hall\\, east\\nBonn"],
            "Choir (1.5h) - Hall, east, Bonn",
        ),
        ([BERLIN, "DTEND:20240322T084500Z"], "Choir (45m)"),
        ([BERLIN, "BEGIN:VALARM", "DURATION:PT5M", "END:VALARM"], "Choir"),
        (["DTSTART;VALUE=DATE:20240322", "DTEND;VALUE=DATE:20240325"], "Choir (3 days)"),
        (["DTSTART;VALUE=DATE:20240322"], "Choir (1 day)"),
    ],
)
def test_an_event_reads_as_its_title_length_and_place(read, lines, text):
    [record] = read("a.ics", calendar(event("SUMMARY:Choir", *lines))).records
    assert (record.source, record.type, record.text) == ("calendar", "event", text)


def test_a_line_folded_inside_a_character_is_whole(read):
    data = calendar(event(BERLIN, "SUMMARY:合唱")).encode()
    log = read("a.ics", data.replace(b"\xe5\x90", b"\xe5\r\n \x90"))
    assert (log.records[0].text, log.warnings) == ("合唱", [])


@pytest.mark.parametrize("end", ["COUNT=3", "UNTIL=20240405", "UNTIL=20240405T070000Z"])
def test_repeats_keep_their_hour_across_daylight_saving(read, end):
    log = read("a.ics", calendar(event(BERLIN, f"RRULE:FREQ=WEEKLY;{end}")))
    expected = ["2024-03-22T09:00+01:00", "2024-03-29T09:00+01:00", "2024-04-05T09:00+02:00"]
    assert (times(log), log.warnings) == (expected, [])


def test_dropped_added_moved_and_cancelled_occurrences(read):
    content = calendar(
        event("RECURRENCE-ID:20240324T080000Z", "DTSTART:20240324T150000Z"),
        event(
            BERLIN, "RRULE:FREQ=DAILY;COUNT=4", "EXDATE:20240323T080000Z", "RDATE:20240328T100000Z"
        ),
        event("RECURRENCE-ID;TZID=Europe/Berlin:20240325T090000", "STATUS:CANCELLED"),
        event(BERLIN, "STATUS:CANCELLED", uid="b"),
    )
    expected = ["2024-03-22T09:00+01:00", "2024-03-24T15:00+00:00", "2024-03-28T10:00+00:00"]
    assert times(read("a.ics", content)) == expected


def test_only_the_latest_revision_of_an_event_counts(read):
    content = calendar(event("DTSTART:20240301T100000Z", "SEQUENCE:1"), event(BERLIN))
    assert times(read("a.ics", content)) == ["2024-03-01T10:00+00:00"]


def test_endless_repeats_cover_a_stated_span_that_the_file_sets(read):
    birthday = ["DTSTART;VALUE=DATE:19800601", "RRULE:FREQ=YEARLY"]
    early = read("a.ics", calendar(event(*birthday, stamp="20100101")))
    late = read("a.ics", calendar(event(*birthday, stamp="20120101")))
    assert [record.ts.year for record in early.records] == [1980, *range(2000, 2011)]
    assert "up to 2011-01-01" in early.warnings[0]
    assert late.records[1:-2] == early.records[3:]


def test_too_many_repeats_are_cut_with_a_warning(read):
    log = read("a.ics", calendar(event(BERLIN, "RRULE:FREQ=HOURLY")))
    assert len(log.records) == MAX_EVENT_REPEATS
    assert log.warnings == ["Event 1 was cut to its first 5,000 repeats."]


def test_utc_and_floating_times_are_in_the_calendar_s_zone(read):
    events = [event("DTSTART:20240302T020000Z"), event("DTSTART:20240305T090000", uid="b")]
    log = read("a.ics", calendar("X-WR-TIMEZONE:America/Chicago", "X-WR-CALNAME:Work", *events))
    assert (times(log), log.title) == (["2024-03-01T20:00-06:00", "2024-03-05T09:00-06:00"], "Work")


def test_a_zone_that_one_file_defines_does_not_reach_the_next(read):
    meeting = event("DTSTART;TZID=Office:20240301T090000")
    rules = ["DTSTART:19700101T000000", "TZOFFSETFROM:+0300", "TZOFFSETTO:+0300"]
    zone = ["BEGIN:VTIMEZONE", "TZID:Office", "BEGIN:STANDARD", *rules, "END:STANDARD"]
    log = read("a.ics", calendar(meeting, *zone, "END:VTIMEZONE"))
    assert times(log) == ["2024-03-01T09:00+03:00"]
    assert "unknown time zone" in read("b.ics", calendar(meeting)).warnings[0]


@pytest.mark.parametrize(
    "bad",
    [
        event("SUMMARY:No start"),
        event("DTSTART:tomorrow"),
        event(BERLIN, "RRULE:FREQ=SECONDLY"),
        event(BERLIN, "RRULE:FREQ=DAILY;INTERVAL=0"),
        event(BERLIN, "RRULE:FREQ=WEEKLY;BYDAY=XX"),
        event(BERLIN).removesuffix("END:VEVENT"),
    ],
)
def test_a_bad_event_is_reported_by_its_number_and_the_rest_go_in(read, bad):
    log = read("a.ics", calendar(event(BERLIN, uid="b"), bad, event(BERLIN, uid="c")))
    assert len(log.records) == 2
    assert [warning[:20] for warning in log.warnings] == ["Event 2 was left out"]


def test_a_title_may_end_in_a_colon(read):
    assert read("a.ics", calendar(event(BERLIN, "SUMMARY:Bring:"))).records[0].text == "Bring:"


def test_two_exports_in_one_file_give_a_moved_occurrence_once(read):
    moved = event("RECURRENCE-ID:20240323T080000Z", "DTSTART:20240323T150000Z")
    once = calendar(event(BERLIN, "RRULE:FREQ=DAILY;COUNT=2"), moved)
    assert times(read("a.ics", once * 2)) == ["2024-03-22T09:00+01:00", "2024-03-23T15:00+00:00"]


def test_a_leap_day_and_a_birthday_of_an_unknown_year_fall_on_their_days(read):
    leap = event("DTSTART;VALUE=DATE:20160229", "RRULE:FREQ=YEARLY")
    assert [each[:10] for each in times(read("a.ics", calendar(leap)))][1:] == [
        "2020-02-29",
        "2024-02-29",
    ]
    birthday = event("DTSTART;VALUE=DATE:16040322", "RRULE:FREQ=YEARLY")
    assert times(read("a.ics", calendar(birthday)))[-1].startswith("2025-03-22")
