import pytest

MEDIAN = "# Middles\nThe **median** is the middle value of a sorted list."


@pytest.mark.parametrize(
    "example",
    [
        "For example, half of all households earn less than the middle one.",
        "Among the seven runners the median was 41 minutes.",
        "The list 1, 2 and 90 shows how little an outlier moves a median.",
    ],
)
def test_a_sentence_that_gives_an_instance_is_the_example(mapped, example):
    assert mapped(f"{MEDIAN} {example}").terms["median"].example.text == example


@pytest.mark.parametrize(
    "other",
    [
        "Many people prefer the median to any other kind of average.",
        "It is old. For example, many papers like to print the median.",
        "In this case the median is 41 minutes for all of the runners.",
        "\n# Exercises\nAmong the seven runners the median was 41 minutes.",
    ],
)
def test_a_mention_a_dangling_sentence_or_an_exercise_is_no_example(mapped, other):
    assert mapped(f"{MEDIAN} {other}").terms["median"].example is None
