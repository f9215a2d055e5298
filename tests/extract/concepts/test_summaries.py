import pytest

TIDE = "A **tide** is the daily rise and fall of the sea along a coast."
MOON = "The pull of the moon raises a tide on both sides of the earth."


def gists(found):
    return [[quote.text for quote in summary.sentences] for summary in found.map.summaries]


def test_a_section_is_summed_up_by_its_definition_and_its_central_sentences(mapped):
    aside = "My uncle once kept a small shop and sold very good cheese."
    neap = "A weak tide comes when the sun pulls the sea across the pull of the moon."
    found = mapped(f"# Tides\n{aside} {TIDE} {MOON} {neap}")
    assert gists(found) == [[TIDE.replace("*", ""), MOON, neap]]


@pytest.mark.parametrize(
    "unfit",
    [
        "This makes the tide stronger along a narrow coast.",
        "In the next chapter we meet the tide of a narrow sea.",
        "Figure 2 shows the tide along the coast of a narrow sea.",
        "Exercise 3. The tide on a coast is late, and the sea is low.",
        "Proof. The tide on a coast follows the level of the sea.",
        "and so the tide runs along the coast of a narrow sea.",
        "The tide that runs along the coast of a narrow sea is",
        "As it rises, the tide runs along the coast of a narrow sea.",
        "Why does the tide run along the coast of a narrow sea?",
        "For example, the tide runs along the coast of a narrow sea.",
    ],
)
def test_a_summary_holds_only_statements_that_stand_alone(mapped, unfit):
    assert gists(mapped(f"# Tides\n{MOON}\n{unfit}")) == [[MOON]]


def test_each_section_has_its_own_summary_and_the_apparatus_an_empty_one(mapped):
    found = mapped(f"# Contents\n{MOON}", f"# The Sea\n## Tides\n{MOON}\n## Exercises\n{TIDE}")
    starts = [(each.page, each.offset) for each in found.map.summaries]
    assert starts == [(each.page, each.offset) for each in found.book.sections]
    assert gists(found) == [[], [], [MOON], []]


def test_text_with_no_sections_is_summed_up_a_few_pages_at_a_time(mapped):
    found = mapped(*[f"The sea rises by {n} metres on the coast of this bay." for n in range(9)])
    assert [each.page for each in found.map.summaries] == [1, 4, 7]
    for summary in found.map.summaries:
        assert summary.sentences
        assert all(0 <= quote.page - summary.page < 3 for quote in summary.sentences)


def test_a_script_with_no_spaces_is_summed_up_too(mapped):
    sentence = "潮汐是海水在月球和太阳的引力作用下发生的周期性涨落。"
    assert gists(mapped(f"# 潮汐\n{sentence}")) == [[sentence]]
