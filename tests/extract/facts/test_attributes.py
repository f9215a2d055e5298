import pytest


@pytest.mark.parametrize(
    ("words", "attribute", "value"),
    [
        ("My rate is $60/hour", "rate", "$60"),
        ("I charge $60 an hour.", "rate", "$60"),
        ("I raised my hourly rate to $85.", "rate", "$85"),
        ("Bumped my rate from $60 to $85", "rate", "$85"),
        ("I'm now billing clients $85/hr", "rate", "$85"),
        ("My freelance rate went up to $85 per hour last week.", "rate", "$85"),
        ("As of today my rate is $85.", "rate", "$85"),
        ("I used to charge $60, but now I charge $85 an hour.", "rate", "$85"),
        ("My rate was $60, but it's now $85.", "rate", "$85"),
        ("I charge 60 an hour for my work.", "rate", "60"),
        ("I've put my rates up to £70.", "rate", "£70"),
        ("My day rate is $500.", "day rate", "$500"),
        ("I charge $500 a day.", "day rate", "$500"),
        ("I charge Acme $70 an hour.", "rate for acme", "$70"),
        ("My rate for Acme is $70.", "rate for acme", "$70"),
        ("My heart rate is 62 bpm.", "heart rate", "62 bpm"),
        ("My mortgage rate is 4.5%.", "mortgage rate", "4.5%"),
        ("I live in New York.", "home", "New York"),
        ("i live in leeds", "home", "Leeds"),
        ("We moved from York to Leeds in March.", "home", "Leeds"),
        ("I've lived in Leeds since 2010.", "home", "Leeds"),
        ("I work at Acme.", "employer", "Acme"),
        ("Started a new job at Globex today!", "employer", "Globex"),
        ("I'm a software engineer.", "job", "software engineer"),
        ("I got promoted to senior analyst.", "job", "senior analyst"),
        ("I earn £52,000 a year.", "salary", "£52,000"),
        ("My salary is now $90k.", "salary", "$90k"),
        ("I pay $1,200 a month in rent.", "rent", "$1,200"),
        ("Our rent went up to $1,350.", "rent", "$1,350"),
        ("I drive a Honda Civic.", "car", "Honda Civic"),
        ("I just bought a used Volvo V60.", "car", "Volvo V60"),
        ("I switched to an iPhone 15.", "phone", "iPhone 15"),
        ("I weigh 80 kg.", "weight", "80 kg"),
        ("My weight is down to 78 kg.", "weight", "78 kg"),
        ("I'm 34 years old.", "age", "34"),
        ("I turned 35 yesterday.", "age", "35"),
        ("I got engaged last week!", "relationship status", "engaged"),
        ("My favorite color is green.", "favourite colour", "green"),
        ("My dentist is Dr. Okafor.", "dentist", "Dr. Okafor"),
        ("My 5k personal best is 24:10.", "5k personal best", "24:10"),
        ("Set a new PB of 23:50 in the 5K.", "5k personal best", "23:50"),
        ("I now have 25 postcards.", "number of postcards", "25"),
        ("I have one cat.", "number of cats", "1"),
        ("I have two cats.", "number of cats", "2"),
        ("我搬到了杭州。", "home", "杭州"),
        ("我的时薪是300元。", "rate", "300元"),
    ],
)
def test_every_phrasing_sets_the_same_attribute(found, words, attribute, value):
    settings = [(fact.attribute, fact.value, fact.ends) for fact in found(words) if fact.attribute]
    assert settings == [(attribute, value, False)]


@pytest.mark.parametrize(
    "words",
    [
        "I used to live in York.",
        "When I was ten, we moved to York.",
        "I moved to York in 2009.",
        "My rate was $60 last year.",
        "I quoted Acme $95 an hour.",
        "I was offered $100k by Globex.",
        "I'm planning to move to Lisbon.",
        "I'm moving to Lisbon next month.",
        "I don't live in York.",
        "I moved to Linux.",
        "I'm working for Christmas.",
        "I joined Toastmasters.",
        "I speak Spanish.",
        "I love jazz.",
        "My friend is Tom.",
        "My son is 5.",
        "My sister lives in Porto.",
        "I bought a car seat.",
        "I bought an iPhone for my mum.",
        "I bought a Pixel case.",
        "I sold my old car.",
        "I made $200 at the market.",
        "I'm 10 minutes late.",
        "I have 3 days left.",
        "I have two meetings tomorrow.",
        "I'm a huge fan of my teacher.",
    ],
)
def test_what_can_be_true_beside_another_value_sets_nothing(found, words):
    assert [fact.attribute for fact in found(words) if fact.attribute] == []


@pytest.mark.parametrize(
    ("words", "attribute", "value"),
    [
        ("I sold my car.", "car", ""),
        ("I quit my job at Acme.", "employer", "Acme"),
        ("I don't work at Acme anymore.", "employer", "Acme"),
        ("I no longer live in York.", "home", "York"),
        ("I broke up with my boyfriend.", "relationship status", ""),
    ],
)
def test_an_ending_names_its_attribute(found, words, attribute, value):
    assert [(fact.attribute, fact.value, fact.ends) for fact in found(words)] == [
        (attribute, value, True)
    ]


def test_one_sentence_may_end_a_value_and_set_the_next(found):
    facts = found("I quit Acme and started at Globex.")
    assert [(fact.value, fact.ends) for fact in facts] == [("Acme", True), ("Globex", False)]


def test_a_job_at_a_firm_sets_both(found):
    facts = found("I work as a data analyst at Acme.")
    assert [(fact.attribute, fact.value) for fact in facts] == [
        ("job", "data analyst"),
        ("employer", "Acme"),
    ]
