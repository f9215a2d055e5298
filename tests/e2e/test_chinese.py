"""A Chinese lecture, from its subtitles to an answer with a time."""

from buddy_chat.answers.languages import ASK_IN_CHINESE, ASK_IN_ITS_LANGUAGE
from tests.support.buddy import Buddy

CHATTER = [
    f"我们今天先看第{n}张照片，大家可以看到山上的天气不太好，路也不太好走。" for n in range(12)
]
LINES = [
    *CHATTER,
    "冰碛是指冰川推到前面的那一堆石头和泥。",
    "冰碛会挡住融水，所以山谷里出现了湖泊。",
]
SUBTITLES = "".join(
    f"{n + 1}\n00:{7 * n // 60:02}:{7 * n % 60:02},000 --> "
    f"00:{(7 * n + 6) // 60:02}:{(7 * n + 6) % 60:02},000\n{line}\n\n"
    for n, line in enumerate(LINES)
)


def test_questions_get_the_time_of_their_passage_or_a_refusal(tmp_path):
    with Buddy(tmp_path, BUDDY_EMBEDDING_MODEL="none") as buddy:
        assert buddy.add("冰川.srt", SUBTITLES.encode())["status"] == "ready"
        meaning, reason, unknown = map(
            buddy.ask, ["什么是冰碛？", "山谷里为什么会出现湖泊？", "什么是通货膨胀？"]
        )
    first = meaning["citations"][0]
    assert first["quote"].startswith(LINES[-2])
    assert first["ref"]["page"] == 1
    assert "0:00" < first["ref"]["start_time"] <= "1:24"
    assert LINES[-1] in reason["answer"]
    assert unknown["abstained"]


def test_a_question_in_a_language_that_no_document_has_gets_a_hint(buddy):
    def hints(question, **more):
        answer = buddy.ask(question, **more)
        assert answer["abstained"]
        return [
            each for each in answer["warnings"] if each in (ASK_IN_CHINESE, ASK_IN_ITS_LANGUAGE)
        ]

    assert hints("什么是通货膨胀？") == []
    buddy.add("冰川.srt", SUBTITLES.encode())
    assert hints("What is a moraine?") == [ASK_IN_CHINESE]
    assert hints("什么是通货膨胀？") == []
    bees = buddy.add("bees.txt", b"Bees dance to show the way to flowers.")
    assert hints("What is a moraine?") == []
    assert hints("蜜蜂为什么跳舞？", document_id=bees["id"]) == [ASK_IN_ITS_LANGUAGE]
