import pytest

from buddy_shared.text.passages import MAX_CHARS, passages
from tests.support.books import book_of


@pytest.mark.parametrize(
    "text",
    ["One more sentence ends here. " * 200, "word " * 900, "x" * 5000, "这是一个句子。" * 400],
)
def test_passages_are_short_slices_that_lose_nothing(text):
    book = book_of(text.strip())
    found = passages("doc", book)
    assert all(len(each.text) <= MAX_CHARS for each in found)
    assert all(book.pages[0].text[each.start :].startswith(each.text) for each in found)
    assert "".join(each.text for each in found).replace(" ", "") == text.replace(" ", "")


def test_a_passage_knows_its_section_and_its_sentences():
    book = book_of(
        "# Bees\n\nBees hum. See Fig. 2 for one.", "They sting.\n\n# Ants\n\nAnts march."
    )
    found = [
        (each.ref.page, each.section, [each.text[start:end] for start, end in each.sentences])
        for each in passages("doc", book)
    ]
    assert found == [
        (1, "Bees", ["Bees hum.", "See Fig. 2 for one."]),
        (2, "Bees", ["They sting."]),
        (2, "Ants", ["Ants march."]),
    ]
