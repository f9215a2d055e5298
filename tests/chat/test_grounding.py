import pytest

from buddy_chat.writing import grounding
from buddy_chat.writing.grounding import Grounds
from buddy_shared.contracts.refs import Citation, Ref

SOURCES = [
    Citation(ref=Ref.to("doc", "pdf", "Bees", page, str(page)), quote=text)
    for page, text in [
        (4, "A drone is a male bee. Drones don’t gather nectar, and live 55 days."),
        (9, "The queen lays every egg in the hive."),
        (12, "工蜂负责采集花蜜。"),
    ]
]


def ground(reply, **options):
    return Grounds(SOURCES).check(reply, **options)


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
    result = ground(reply)
    assert (result.text, [each.quote for each in result.citations]) == (text, quotes)


@pytest.mark.parametrize(
    "false",
    [
        'Wasps rule [S2: "wasps rule the hive"].',
        "Wasps rule [S7].",
        "See page 31.",
        'Wasps rule [S2: "the"].',
        "See p. 31.",
        'It is drunk [S1: "ale bee"].',
        'They die young [S1: "5 days"].',
        'They die young [S1: "and live 5"].',
        "Pests, e.g. wasps, rule [S7].",
        "**Wasps rule.** [S7]",
        "France won the final in Paris, and Zidane scored both goals.",
    ],
)
def test_a_false_quote_or_a_made_up_number_or_subject_takes_its_sentence_with_it(false):
    result = ground(f'{false} She breeds [S2: "lays every egg"].')
    assert (result.text, len(result.citations), result.dropped) == ("She breeds. (p. 9)", 1, 1)


def test_the_text_only_grows_while_the_reply_comes():
    reply = (
        'Males are idle. [S1: "male bee. Drones"] Wasps rule [S7].\n\nShe breeds [S2: "every egg"].'
    )
    whole = ground(reply).text
    so_far = {ground(reply[:end], finished=False).text for end in range(len(reply))}
    assert so_far == {"", "Males are idle. (p. 4)"}
    assert whole.startswith("Males are idle. (p. 4)")


def test_one_copied_sentence_does_not_vouch_for_a_ramble():
    reply = "The queen lays every egg. France won the final in Paris, and Zidane scored both goals."
    assert not Grounds(SOURCES).bear_out(ground(reply), reply)


@pytest.mark.parametrize(
    ("mark", "quotes"),
    [
        ("[S2: lays every egg]", ["lays every egg"]),
        ("[S2: 'lays every egg']", ["lays every egg"]),
        ('[S1: "male bee"; S2: "every egg"]', ["male bee", "every egg"]),
        ('[S2: "queen lays ... the hive"]', ["queen lays every egg in the hive"]),
        ('[S2: "queen lays", "the hive"]', ["queen lays every egg in the hive"]),
        ('[S1: "live 55 day"]', ["live 55 days"]),
    ],
)
def test_a_true_quote_holds_however_it_is_marked(mark, quotes):
    result = ground(f"So it goes {mark}.")
    assert ([each.quote for each in result.citations], result.dropped) == (quotes, 0)


def test_a_sentence_that_is_left_out_leaves_its_line_break_and_a_short_aside_stays():
    reply = '1. Keep calm. Wasps rule [S7].\n2. She breeds [S2: "every egg"].'
    assert ground(reply).text == "1. Keep calm. \n2. She breeds. (p. 9)"


def test_an_answer_may_repeat_the_numbers_of_its_question():
    reply = 'No, not for 90 days [S1: "live 55 days"].'
    assert Grounds(SOURCES, "Do drones live 90 days?").check(reply).text.startswith("No, not")
    assert (ground(reply).text, ground(reply).quoted) == ("", False)


def test_uncited_sentences_in_another_language_stay_only_if_the_question_was_in_it():
    reply = '蜂王产卵 [S2: "lays every egg"]。整个群体依靠它繁殖后代，延续家族。'
    assert Grounds(SOURCES, "谁产卵？").check(reply).text.endswith("延续家族。")
    assert Grounds(SOURCES, "Who lays?").check(reply).text == "蜂王产卵。 (p. 9)"


def test_a_sentence_is_checked_once_however_many_tokens_follow(monkeypatch):
    read = []
    monkeypatch.setattr(grounding, "sentence_spans", lambda text: read.append(text) or [])
    grounds, reply = Grounds(SOURCES), "The queen lays eggs. And on and on it goes"
    for end in range(len(reply)):
        grounds.check(reply[:end], finished=False)
    assert len(read) == len(SOURCES)


def test_a_copied_heading_and_a_stray_refusal_are_no_part_of_an_answer():
    source = SOURCES[1].model_copy(update={"quote": f"3 The queen\n\n{SOURCES[1].quote}"})
    result = Grounds([source]).check(f"{source.quote}\n\nNOT FOUND")
    assert (result.text, result.dropped) == (f"{SOURCES[1].quote} (p. 9)", 0)
