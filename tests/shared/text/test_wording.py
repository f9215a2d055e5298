import pytest

from buddy_shared.text.wording import counted, listed


@pytest.mark.parametrize(
    ("items", "most", "words"),
    [
        ("", None, ""),
        ("a", None, "a"),
        ("abc", None, "a, b and c"),
        ("abc", 3, "a, b and c"),
        ("abcd", 2, "a, b and 2 more"),
    ],
)
def test_a_list_ends_in_and_and_counts_what_it_leaves_out(items, most, words):
    assert listed(items, most) == words


def test_only_one_is_singular():
    assert [counted(n, "day") for n in (0, 1, 1200)] == ["0 days", "1 day", "1,200 days"]
    assert counted(2, "person", "people") == "2 people"
