import json

import pytest

from buddy_ingest.parsing.logs.collecting import LONGEST_TEXT, MOST_FAULTS
from buddy_shared.errors import InvalidError


def line(**fields):
    return json.dumps({"ts": "2024-03-01", "text": "I ran."} | fields) + "\n"


def test_fields_are_kept_and_numbers_become_text(read):
    log = read("my_diary.jsonl", line(id=7, refs=[3], session=0, tags="run", mood={"level": 4}))
    [record] = log.records
    assert (record.id, record.refs, record.session, record.tags) == ("7", ["3"], "0", ["run"])
    assert (record.extra, log.title) == ({"mood": {"level": 4}}, "my diary")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024-03-01", "2024-03-01T00:00:00+00:00"),
        ("2024-03-01 09:30", "2024-03-01T09:30:00+00:00"),
        ("2024-03-01T23:30:00-05:00", "2024-03-01T23:30:00-05:00"),
    ],
)
def test_a_time_keeps_its_zone_or_is_utc(read, written, expected):
    assert read("a.jsonl", line(ts=written)).records[0].ts.isoformat() == expected


@pytest.mark.parametrize(
    "bad",
    ["{oops\n", "[1]\n", "[" * 5000 + "\n", line(ts="soon"), line(ts="0001-01-01"), line(text=" ")],
    ids=["syntax", "list", "nesting", "time", "year", "text"],
)
def test_a_bad_line_is_reported_by_its_number_and_the_rest_go_in(read, bad):
    log = read("a.jsonl", line() + "\n" + bad + line(text="I swam."))
    assert [record.text for record in log.records] == ["I ran.", "I swam."]
    assert [warning[:19] for warning in log.warnings] == ["Line 3 was left out"]


def test_warnings_past_the_first_are_counted(read):
    log = read("a.jsonl", line() + "oops\n" * (MOST_FAULTS + 5))
    assert log.warnings[MOST_FAULTS:] == ["Warnings not listed: 5 more."]


def test_a_file_of_bad_lines_is_refused_with_a_reason(read):
    with pytest.raises(InvalidError, match='Line 1 was left out: it has no "ts"'):
        read("a.jsonl", '{"text": "Hi"}')


def test_an_array_that_is_cut_short_gives_what_it_has(read):
    whole = f"[\n{line()},{line(text='I swam.')}]"
    assert len(read("a.json", whole).records) == 2
    log = read("a.json", whole[:-9])
    assert len(log.records) == 1
    assert "item 2" in log.warnings[0]


def test_nulls_and_lone_surrogates_reach_no_field(read):
    bad = "a\0\ud83db"
    [record] = read("a.jsonl", line(text=bad, id=bad, tags=[bad], more={bad: [bad]})).records
    assert (record.text, record.id, record.tags) == ("ab", "ab", ["ab"])
    assert record.extra == {"more": {"ab": ["ab"]}}


def test_a_line_separator_in_a_string_does_not_end_the_line(read):
    log = read("a.jsonl", line(text="a\u2028b").replace("\\u2028", "\u2028") * 2)
    assert (len(log.records), log.warnings) == (2, [])


def test_a_long_text_is_cut_with_a_warning(read):
    log = read("a.jsonl", line(text="word " * LONGEST_TEXT))
    assert len(log.records[0].text) == LONGEST_TEXT
    assert log.warnings == ["Line 1 was cut to its first 20,000 characters."]


@pytest.mark.parametrize(
    ("text", "tags", "expected"),
    [
        ("$1,340.50 - Oak Lettings - housing", [], ("-1340.50", "USD", "Oak Lettings", "spending")),
        ("$9 - Co-op - North - food", [], ("-9.00", "USD", "Co-op - North", "spending")),
        ("$2,000 - Acme - design", ["revenue"], ("2000.00", "USD", "Acme", "income")),
        ("1.200,00 € - Acme - salary", ["savings"], ("1200.00", "EUR", "Acme", "income")),
        ("$800 - Treasury - income tax", [], ("-800.00", "USD", "Treasury", "spending")),
        ("£300 - Rainy day - bank", ["savings"], ("-300.00", "GBP", "Rainy day", "transfer")),
        ("$450 - Visa - bills", ["debt_payoff"], ("-450.00", "USD", "Visa", "transfer")),
        ("+20 CHF - Ann", [], ("20.00", "CHF", "Ann", "income")),
        ("Quoted $70/hour - Acme - work", [], None),
        ("$40k - left on the loan", [], None),
    ],
)
def test_a_transaction_gets_its_payment_from_its_text_and_tags(read, text, tags, expected):
    payment = read("a.jsonl", line(type="transaction", text=text, tags=tags)).records[0].payment
    assert (payment and tuple(payment.model_dump().values())) == expected


def test_an_amount_in_a_diary_is_no_payment(read):
    assert read("a.jsonl", line(text="$5 - coffee - too much")).records[0].payment is None


def test_a_stated_payment_is_kept(read):
    payment = {"amount": "5.00", "currency": "CAD", "payee": "Ann", "flow": "transfer"}
    [record] = read("a.jsonl", line(type="transaction", text="$5 - Ann", payment=payment)).records
    assert (record.payment.model_dump(), record.extra) == (payment, {})


@pytest.mark.parametrize(
    "written",
    [
        1701011200,
        "20231126150640",
        "1701011200000",
        "26.11.2023 16:06:40 +01:00",
        "Nov 26, 2023, 3:06:40 PM UTC",
    ],
)
def test_a_time_may_be_spelt_in_other_ways(read, written):
    assert read("a.jsonl", line(ts=written)).records[0].ts.timestamp() == 1701011200


def test_a_chinese_date_is_read(read):
    [record] = read("a.jsonl", line(ts="2024年3月1日 9:30")).records
    assert record.ts.isoformat() == "2024-03-01T09:30:00+00:00"


@pytest.mark.parametrize(
    "written", ["2024-03-01 09:30 CST", "2024-03-01T09.30", "March 2024", "1 March 2024 or so"]
)
def test_a_time_is_never_read_in_part(read, written):
    assert written in read("a.jsonl", line() + line(ts=written)).warnings[0]


def test_the_day_and_the_month_are_settled_by_another_line_or_asked_about(read):
    unsure = line(ts="03/04/2024")
    with pytest.raises(InvalidError, match=r'day or the month.*"03/04/2024" on line 1'):
        read("a.jsonl", unsure)
    assert read("a.jsonl", unsure, "mdy").records[0].ts.month == 3
    assert read("a.jsonl", unsure + line(ts="25/04/2024")).records[0].ts.month == 4
    assert "mdy was not used" in read("a.jsonl", line(ts="25/04/2024"), "mdy").warnings[0]


def test_a_date_and_a_clock_in_twelve_digits_are_no_unix_time(read):
    [record] = read("a.jsonl", line(ts=202403011230)).records
    assert record.ts.isoformat() == "2024-03-01T12:30:00+00:00"


def test_a_payment_is_found_whatever_the_case_of_its_type(read):
    [record] = read("a.jsonl", line(Type="Transaction", Source="BANK", text="$5\xa0- Ann")).records
    assert (record.source, record.text, record.payment.amount) == ("bank", "$5 - Ann", "-5.00")


def test_an_indented_record_that_is_damaged_fails_alone(read):
    whole = json.dumps(json.loads(line(tags=["run"])), indent=2) + "\n"
    log = read("a.jsonl", whole + whole[:30] + "\n" + whole)
    assert (len(log.records), log.warnings) == (2, ["Line 8 was left out: it is not valid JSON."])
