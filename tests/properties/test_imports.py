"""Records come out of a file as they went in, however it was written."""

import csv
import io
import json
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buddy_ingest.parsing.logs.reader import read_log
from buddy_shared.contracts.records import as_memories
from buddy_shared.errors import InvalidError
from tests.properties.seeded import SAVINGS, SEEDED

DAYS = st.dates(date(1990, 1, 1), date(2060, 1, 1))
ZONES = st.sampled_from([0, -300, 330]).map(lambda minutes: timezone(timedelta(minutes=minutes)))
MOMENTS = st.builds(
    datetime.combine, DAYS, st.times().map(lambda t: t.replace(microsecond=0)), ZONES
)
TEXTS = st.sampled_from(["Café Sol", 'Joe\'s "Bar", north; 2', "潮汐 😀", "Agenda:", "a|b \\ c"])
CENTS = st.integers(1, 10**8).map(lambda cents: Decimal(cents).scaleb(-2))
TIME_SPELLINGS = [
    datetime.isoformat,
    datetime.timestamp,
    lambda moment: int(moment.timestamp()) * 1000,
    *map(
        lambda pattern: lambda moment: moment.strftime(pattern),
        ["%Y/%m/%d %H:%M:%S %z", "%a, %d %b %Y %H:%M:%S %z", "%B %d, %Y at %I:%M:%S %p %z"],
    ),
]
JSON_LAYOUTS = [
    lambda items: "".join(json.dumps(each) + "\n" for each in items),
    lambda items: "\n\n".join(json.dumps(each, ensure_ascii=False) for each in items),
    lambda items: "\n".join(json.dumps(each, indent=2) for each in items),
    lambda items: f"```json\n{json.dumps(items, indent=1)}\n```",
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("imports") / "upload"

    def read(filename, data, dates=None):
        path.write_bytes(data)
        return read_log(path, filename, dates)

    return read


@SEEDED
@given(
    entries=st.lists(st.tuples(MOMENTS, TEXTS), min_size=1, max_size=5),
    spell=st.sampled_from(TIME_SPELLINGS),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    layout=st.sampled_from(JSON_LAYOUTS),
    save=SAVINGS,
)
def test_json_gives_the_same_records(read, entries, spell, case, layout, save):
    items = [
        {case("ts"): spell(moment), case("type"): case("note"), case("text"): text}
        for moment, text in entries
    ]
    log = read("a.jsonl", save(layout(items)))
    assert [(each.ts, each.text) for each in log.records] == entries
    assert ({each.type for each in log.records}, log.warnings) == ({"note"}, [])


@SEEDED
@given(
    rows=st.lists(st.tuples(DAYS, TEXTS, CENTS), min_size=1, max_size=5),
    dates=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y%m%d"]),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    minus=st.sampled_from(["-{}", "({})", "{}-", "−{}", "{} DR"]),
    delimiter=st.sampled_from(",;\t"),
    order=st.permutations(range(3)),
    title=st.sampled_from(["", "Statement of account\n\n", "sep=;\n"]),
    case=st.sampled_from([str.lower, str.upper]),
    save=SAVINGS,
)
def test_a_statement_gives_the_same_payments_or_asks(
    read, rows, dates, marks, minus, delimiter, order, title, case, save
):
    table = [[case(name) for name in ("Date", "Payee", "Amount")]]
    for day, payee, amount in rows:
        figure = f"{amount:,}".translate(str.maketrans(",.", marks))
        table += [[day.strftime(dates), payee, minus.format(figure)], [""] * 3]
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(
        [row[at] for at in order] for row in table
    )
    data, told = save(title + text.getvalue()), None
    is_open = all(day.day <= 12 for day, *_ in rows) and any(d.day != d.month for d, *_ in rows)
    if is_open and dates.endswith(("/%Y", ".%Y")):
        with pytest.raises(InvalidError, match="day or the month"):
            read("a.csv", data)
        told = "mdy" if dates.startswith("%m") else "dmy"
    log = read("a.csv", data, told)
    found = [(r.ts.date(), r.payment.payee, -Decimal(r.payment.amount)) for r in log.records]
    assert (found, log.warnings) == (rows, [])


@SEEDED
@given(start=MOMENTS, title=TEXTS, count=st.integers(1, 9), width=st.integers(5, 75))
def test_a_calendar_may_be_folded_at_any_byte(read, start, title, count, width):
    escaped = title.replace("\\", "\\\\").replace(",", "\\,").replace(";", "\\;")
    stamp = start.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ")
    event = [f"DTSTART:{stamp}", f"RRULE:FREQ=WEEKLY;COUNT={count}", f"SUMMARY:{escaped}"]
    lines = map(str.encode, ["BEGIN:VCALENDAR", "BEGIN:VEVENT", *event, "END:VEVENT"])
    folded = (b"\r\n ".join(b[at : at + width] for at in range(0, len(b), width)) for b in lines)
    log = read("a.ics", b"\r\n".join(folded))
    expected = [(start + timedelta(weeks=n), title) for n in range(count)]
    assert [(each.ts, each.text) for each in log.records] == expected


@SEEDED
@given(st.lists(st.tuples(DAYS, TEXTS), min_size=1, max_size=6), st.data())
def test_an_export_that_overlaps_another_in_any_order_adds_nothing(read, entries, data):
    def ids(some):
        lines = [json.dumps({"ts": str(day), "text": text}) for day, text in some]
        records = read("a.jsonl", "\n".join(lines).encode()).records
        return {each.id for each in as_memories(records)}

    part = data.draw(st.permutations(entries))[: data.draw(st.integers(1, len(entries)))]
    assert ids(part) <= ids(entries)
    assert len(ids(part)) == len(part)
