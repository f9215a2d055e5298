import pytest


def ties(facts):
    return [f"{tie.relation} {tie.kind} {tie.name}" for fact in facts for tie in fact.ties]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("I speak Spanish and French.", ["HAS_SKILL Skill Spanish", "HAS_SKILL Skill French"]),
        ("I'm good at public speaking.", ["HAS_SKILL Skill public speaking"]),
        ("I'm learning Rust.", ["PURSUING Skill Rust"]),
        ("I want to buy a house.", ["PURSUING Goal buy a house"]),
        ("I'm thinking of buying a house soon.", ["PURSUING Goal buy a house"]),
        ("I earn $300 a month from tutoring.", ["EARNS_FROM Financial tutoring"]),
        ("I work at Acme.", ["EARNS_FROM Financial Acme"]),
        ("Spent $60 on groceries.", ["SPENDS_ON Financial groceries"]),
        ("Ran 10k this morning.", ["DOES Activity running"]),
        ("I play tennis every week.", ["DOES Activity tennis"]),
        ("I watched the tennis final.", []),
        ("I went to a violin concert.", ["TOOK_PART_IN Event violin concert"]),
        ("I hate running.", []),
        ("I feel anxious about money.", ["FEELS Emotion anxious"]),
        ("I don't feel lonely.", []),
        ("I visited Kyoto last year.", ["BEEN_TO Location Kyoto"]),
        ("I live in Leeds.", ["LIVES_IN Location Leeds"]),
        ("I used to live in York.", ["BEEN_TO Location York"]),
        ("My sister Ana is a vet.", ["KNOWS Person Ana"]),
        ("My sister plays tennis.", []),
        ("I struggle with time management.", ["STRUGGLES_WITH Skill time management"]),
        ("I'm bad at swimming.", ["STRUGGLES_WITH Activity swimming"]),
    ],
)
def test_a_fact_ties_its_speaker_to_short_names(found, words, expected):
    assert ties(found(words)) == expected


@pytest.mark.parametrize(
    ("begun", "ended"),
    [
        ("I run every morning.", "I gave up running."),
        ("I smoke daily.", "I quit smoking last week."),
        ("I play the guitar.", "I no longer play guitar."),
        ("I'm learning Rust.", "I stopped learning Rust."),
    ],
)
def test_an_ending_has_the_ties_of_what_it_ends(found, begun, ended):
    (beginning,), (ending,) = found(begun), found(ended)
    assert (beginning.ends, ending.ends) == (False, True)
    assert ending.ties == beginning.ties != []


@pytest.mark.parametrize("words", ["I stopped by the gym.", "I almost quit tennis."])
def test_what_only_sounds_like_an_ending_ends_nothing(found, words):
    assert not any(fact.ends for fact in found(words))
