"""Sums, counts and spans of time from memories, and what is kept of a message."""

import json

import pytest

from tests.e2e.test_memory import found, log
from tests.support.waiting import until


def first_line(buddy, question, **more):
    return buddy.ask(question, **more)["answer"].split("\n")[0]


def test_payments_and_events_of_the_latest_such_month_are_added_up(stocked):
    total = stocked.ask("How much did I spend on groceries in June?")
    assert total["answer"].startswith("1,500.00 USD, adding up 10 payments (June 2024).")
    assert total["answer"].endswith("And 4 more.")
    assert len(total["citations"]) == 10
    earned = first_line(stocked, "How much did I earn from Acme in total?")
    assert earned == "12,000.00 USD, adding up 6 payments."
    counted = first_line(stocked, "How many times did I run in May?")
    assert counted == "9 that I can find (May 2024)."


def test_a_whole_statement_is_added_up_by_subjects_months_and_exceptions(buddy):
    rows = [
        (f"2024-{month:02}-{day:02}", text)
        for month in range(1, 8)
        for day in range(1, 21)
        for text in ("$10.00 - Aldi - groceries", "$2.50 - Beans - coffee")
    ]
    rows += [("2024-06-01", "$900.00 - Oak - rent"), ("2024-06-02", "$3,000.00 - Acme - salary")]
    rows += [("2024-06-03", "$5.00 - Aldi - groceries refund")]
    bank = {"source": "bank", "type": "transaction"}
    lines = (json.dumps(bank | {"ts": ts, "text": text}) for ts, text in rows)
    buddy.add("bank.jsonl", "\n".join(lines).encode())
    for asked, total in {
        "spend in total": "2,650.00 USD",
        "spend on groceries and coffee in June": "250.00 USD",
        "spend in June excluding rent": "250.00 USD",
        "spend on coffee in January and July": "100.00 USD",
        "earn in June": "3,000.00 USD",
    }.items():
        assert first_line(buddy, f"How much did I {asked}?").startswith(total), asked
    both = first_line(buddy, "How much did I spend on groceries and wine in June?")
    assert both.endswith("Refunds of 5.00 USD are not taken off. No payment mentions “wine”.")
    assert buddy.ask("How much did I spend on coffee in June 2021?")["abstained"]


def test_plans_denials_and_what_others_did_are_not_counted(buddy):
    entries = log(
        ("2024-03-01", "I went swimming at the lido."),
        ("2024-03-08", "I went swimming twice at the lake."),
        ("2024-03-10", "I didn't go swimming today."),
        ("2024-03-12", "My brother went swimming."),
        ("2024-03-25", "I plan to go swimming."),
        ("2024-04-01", "I ran 5 km. I adopted a cat."),
        ("2024-04-03", "I ran 3 miles."),
        ("2024-04-05", "I want to run 42 km."),
    )
    buddy.add("diary.jsonl", entries)
    for question, opening in {
        "How many times did I go swimming?": "3 that",
        "How many km did I run in April?": "5 km and 3 miles,",
        "How many days since I last went swimming?": "53 days ago.",
    }.items():
        assert first_line(buddy, question, as_of="2024-04-30").startswith(opening), question
    assert "days ago" not in first_line(buddy, "How many days ago did I adopt a dog?")
    far = first_line(buddy, "How many years ago did I adopt a cat?", as_of="9999-12-31")
    assert far.startswith("7,975 years")


def test_a_count_beyond_the_reach_of_a_search_says_so(buddy):
    days = [f"2024-{month:02}-{day:02}" for month in range(1, 7) for day in range(1, 21)]
    buddy.add("swims.jsonl", log(*((day, "Went swimming at the lido.") for day in days)))
    assert first_line(buddy, "How many times did I go swimming?").startswith("At least 100 that")


@pytest.fixture
def diary(buddy):
    entries = log(
        ("2024-03-05", "I passed my driving test yesterday."),
        ("2024-03-20", "A taxi home cost me £18.50."),
        ("2024-04-10", "We adopted a kitten two days ago."),
        ("2024-04-12", "Paid £30 for a taxi to the airport."),
        ("2024-04-15", "A taxi in Paris cost me €12."),
        ("2024-05-01", "I bought two bikes at the auction."),
        ("2024-05-09", "I bought a lock for the bikes."),
        ("2024-05-10", "Choir practice is on Mondays."),
        ("2024-06-02", "Choir practice has moved to Thursdays."),
    )
    buddy.add("diary.jsonl", entries)
    return buddy


def test_days_are_counted_from_when_things_happened_and_currencies_are_kept_apart(diary):
    for question, headline in {
        "How many days ago did I pass my driving test?": "118 days ago.",
        "How many months has it been since I adopted the kitten?": "2 months (83 days) ago.",
        "How many days passed between my driving test and adopting the kitten?": "35 days.",
        "From my driving test to adopting the kitten, how many days?": "35 days.",
        "How far apart were my driving test and adopting the kitten?": "35 days.",
        "How many weeks after my driving test did I adopt the kitten?": "5 weeks (35 days).",
    }.items():
        assert first_line(diary, question, as_of="2024-06-30") == headline
    fares = first_line(diary, "How much did I spend on taxis altogether?")
    assert fares == "£48.50 and €12, adding up the 3 records that I can find."
    assert "days" not in first_line(diary, "How many days between my driving test and my wedding?")
    assert "two bikes" in first_line(diary, "How many bikes did I buy?")
    assert "Thursdays" in first_line(diary, "Which day is my choir practice?")


def test_a_diary_sentence_is_kept_even_beside_a_question_and_a_request_is_not(buddy):
    buddy.inquire("Pull up anything on quitting coffee.")
    buddy.inquire("The radishes went into the vegetable bed today. How do I descale a kettle?")
    buddy.inquire("Mended the garden gate.")
    until(lambda: found(buddy, "garden gate") and found(buddy, "radishes"))
    assert not any("coffee" in str(each) for each in found(buddy, "quitting coffee"))
    (cited,) = buddy.ask("When did I plant the radishes?")["citations"]
    assert cited["quote"] == "The radishes went into the vegetable bed today."


def test_statements_are_kept_whatever_they_open_with_and_lookups_never(buddy):
    prev = ["Where do I live?"]
    for text in (
        "When I got home the boiler was broken.",
        "I got promoted today, can you believe it?",
        "What a great day, I finished the marathon!",
        "Will called about the roof today.",
        "Can't sleep again.",
        "Book club moved to Thursdays.",
        "And my rate is $95.",
        "Same old argument with Dad today.",
    ):
        assert buddy.inquire(text, prev=prev)["_meta"]["remembered"], text
    for text in (
        "groceries in June",
        "total spent on coffee last month",
        "I want to know my rate",
        "I need a summary of last week",
        "my goals for next year",
        "Never mind",
    ):
        assert not buddy.inquire(text)["_meta"]["remembered"], text
