import pytest

from buddy_chat.writing.grounding import ground, holds
from buddy_shared.contracts.refs import Citation, Ref

SOURCES = [
    Citation(ref=Ref.to("doc", "pdf", "Bees", page, str(page)), quote=text)
    for page, text in [
        (4, "A drone is a male bee. Drones don’t gather nectar, and live 55 days."),
        (9, "The queen lays every egg in the hive."),
        (12, "工蜂负责采集花蜜。"),
    ]
]


@pytest.mark.parametrize(
    ("reply", "text", "quotes"),
    [
        (
            'Males are idle [S1: "drones don\'t gather NECTAR"]. She breeds. [S2: "lays every"]',
            "Males are idle. (p. 4) She breeds. (p. 9)",
            ["Drones don’t gather nectar", "lays every"],
        ),
        ('She breeds [S1: "lays every egg"].', "She breeds. (p. 9)", ["lays every egg"]),
        ('Idle [S1: "male bee. Drones"].', "Idle. (p. 4)", ["male bee. Drones"]),
        ("Drones are male [S1].", "Drones are male. (p. 4)", ["A drone is a male bee."]),
        ("1. The queen lays eggs.", "1. The queen lays eggs. (p. 9)", [SOURCES[1].quote]),
        ("它们采蜜。【S3：“采集花蜜”】", "它们采蜜。 (p. 12)", ["采集花蜜"]),
        ("Think of t[S] or t[55].", "Think of t[S] or t[55].", []),
    ],
    ids=["quoted", "wrong number", "stop inside", "bare", "unmarked", "Chinese", "no mark"],
)
def test_a_citation_is_the_sources_own_words_with_its_page(reply, text, quotes):
    result = ground(reply, SOURCES)
    assert (result.text, [each.quote for each in result.citations]) == (text, quotes)


@pytest.mark.parametrize(
    "false",
    [
        'Wasps rule [S2: "wasps rule the hive"].',
        "Wasps rule [S7].",
        "See page 31.",
        'Wasps rule [S2: "the"].',
    ],
)
def test_a_false_quote_or_a_made_up_number_takes_its_sentence_with_it(false):
    result = ground(f'{false} She breeds [S2: "lays every egg"].', SOURCES)
    assert (result.text, len(result.citations)) == ("She breeds. (p. 9)", 1)


def test_the_text_only_grows_while_the_reply_comes():
    reply = (
        'Males are idle. [S1: "male bee. Drones"] Wasps rule [S7].\n\nShe breeds [S2: "every egg"].'
    )
    whole = ground(reply, SOURCES).text
    so_far = {ground(reply[:end], SOURCES, finished=False).text for end in range(len(reply))}
    assert so_far == {"", "Males are idle. (p. 4)"}
    assert whole.startswith("Males are idle. (p. 4)")


def test_one_copied_sentence_does_not_vouch_for_a_ramble():
    reply = "The queen lays every egg. France won the final in Paris, and Zidane scored both goals."
    assert not holds(ground(reply, SOURCES), reply, SOURCES)
