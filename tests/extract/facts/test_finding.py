from datetime import date

import pytest

from buddy_shared.contracts.records import OWNER, Payment, Period, Tie


@pytest.mark.parametrize(
    ("words", "text", "category"),
    [
        ("By the way, I just moved to Leeds", "I just moved to Leeds.", "identity"),
        ("Ran 10k this morning.", "I ran 10k this morning (8 May 2023).", "event"),
        ("Been learning Welsh lately.", "I've been learning Welsh lately.", "skill"),
        ("Oh, my sister Ana is a vet!", "My sister Ana is a vet.", "identity"),
        ("Yesterday I saw a dentist.", "Yesterday (7 May 2023) I saw a dentist.", "event"),
        ("After work, I baked rye bread.", "After work, I baked rye bread.", "event"),
        ("I can't stand coriander, any swaps?", "I can't stand coriander.", "preference"),
        ("I spent $40 on paint.", "I spent $40 on paint.", "money"),
        (
            "I want to run a marathon in April.",
            "I want to run a marathon in April (April 2024).",
            "goal",
        ),
        ("Feeling lonely.", "I'm feeling lonely.", "feeling"),
        ("I usually swim laps on Friday.", "I usually swim laps on Friday.", "habit"),
        ("My birthday is on 5 June.", "My birthday is on 5 June.", "identity"),
        ("I'm allergic to peanuts.", "I'm allergic to peanuts.", "identity"),
        (
            'I read "If You Leave" last week.',
            'I read "If You Leave" last week (1–7 May 2023).',
            "event",
        ),
        ("我住在成都。", "我住在成都。", "identity"),
        ("对了，我喜欢爬山，你呢？", "我喜欢爬山。", "preference"),
    ],
)
def test_a_statement_is_made_to_stand_alone(found, words, text, category):
    assert [(fact.text, fact.category) for fact in found(words)] == [(text, category)]


@pytest.mark.parametrize(
    "words",
    [
        "What car do I drive?",
        "Do I live in York?",
        "I live in York?",
        "Is it true that my rate is $60?",
        "What was the phone I bought last week?",
        "If I move to Paris, my rent is $2,000.",
        "I charge $90 an hour if the job is urgent.",
        "When I get the job, my salary is $90k.",
        "Suppose I earn $100k a year.",
        "Imagine this. I live in Rome. I drive a Fiat.",
        "I wish I lived in Rome.",
        "I'd love to live in Rome.",
        "I might buy a Tesla.",
        "Let's role play. I am a doctor and I work at Mercy.",
        "Write a story where I won the lottery. I live in Monaco.",
        'Tom said "I live in York. I drive a Volvo."',
        "Tom said, I live in York.",
        "My boss told me I earn $50k.",
        "Please proofread this: I am a nurse. I moved to Leeds.",
        "Here is the email I got:\nI work at Acme.",
        "> I live in York",
        "```\nI live in York\n```",
        "You said my rate was $60.",
        "You mentioned that I live in York, and I drive a Volvo.",
        "I agree.",
        "I'm glad you liked it.",
        "I love that!",
        "I love these ideas!",
        "I'll try that tomorrow.",
        "I had a great time.",
        "I'm afraid that is wrong.",
        "I need help with my tax return.",
        "I'm looking for a contractor.",
        "I don't understand this page.",
        "I'm struggling to understand this paragraph.",
        "I have a few questions about tax law.",
        "I have a quick question about tax law.",
        "I was wondering about Rome.",
        "My question is about Python.",
        "My guess is 42.",
        "Made me smile.",
        "Thanks! Worked perfectly.",
        "I changed my password to Hunter2.",
        "Look at that [image: I live in York]",
        "如果我住在北京呢",
        "我住在哪里？",
        "我喜欢这个",
        "",
    ],
)
def test_what_is_not_told_of_oneself_makes_no_fact(found, words):
    assert found(words) == []


def test_a_relative_date_is_resolved_against_the_writers_own_day(found):
    (fact,) = found("I went to a support group yesterday.")
    assert fact.text == "I went to a support group yesterday (7 May 2023)."
    assert fact.when == Period(first=date(2023, 5, 7), last=date(2023, 5, 7))


def test_a_past_date_inside_a_plan_stays_past(found):
    (fact,) = found("I'm planning to sell the kayak I bought in March.")
    assert "(March 2023)" in fact.text


def test_a_request_gives_up_only_what_it_says_in_passing(found):
    (fact,) = found("Can you suggest a case for the Pixel I bought last week?")
    assert fact.quote == "the Pixel I bought last week"
    assert fact.text == "I bought the Pixel last week (1–7 May 2023)."
    assert (fact.attribute, fact.value) == ("phone", "Pixel")


def test_each_clause_is_a_fact_of_its_own(found):
    facts = found("I live in Leeds and work at Acme, so what should I read?")
    assert [fact.text for fact in facts] == ["I live in Leeds.", "I work at Acme."]


def test_an_assistant_makes_no_fact(found):
    facts = found("USER: I live in Leeds. ASSISTANT: I live in York.")
    assert [(fact.speaker, fact.value) for fact in facts] == [(OWNER, "Leeds")]


def test_a_fact_belongs_to_whoever_said_it(found):
    (chat,) = found("Ana: I live in Porto.", session="1")
    (mail,) = found("From: bo@example.org | Subject: Hi | Body: I live in Oslo.", type="inbox")
    assert (chat.speaker, mail.speaker) == ("Ana", "bo@example.org")


def test_income_ties_the_owner_to_its_payer(found):
    payment = Payment(amount="900.00", currency="USD", payee="Acme", flow="income")
    (fact,) = found("$900.00 - Acme - revenue", type="transaction", payment=payment)
    assert (fact.speaker, fact.category, fact.attribute) == (OWNER, "money", "")
    assert fact.text == "I received 900.00 USD from Acme on 8 May 2023."
    assert fact.ties == [Tie(relation="EARNS_FROM", kind="Financial", name="Acme")]


def test_spending_and_calendar_events_make_no_fact(found):
    payment = Payment(amount="-9.00", currency="USD", payee="Cafe", flow="spending")
    assert found("Paid $9 for coffee", payment=payment) == []
    assert found("Ran 10k (1h) - Park", type="event") == []


def test_a_shared_deed_keeps_both_who_did_it(found):
    (fact,) = found("My wife and I moved to Bristol.")
    assert (fact.text, fact.value) == ("My wife and I moved to Bristol.", "Bristol")


def test_a_fact_at_the_end_of_a_long_text_is_found(found):
    facts = found("The sky was grey all day. " * 800 + "I live in Leeds.")
    assert [fact.quote for fact in facts] == ["I live in Leeds."]
