import pytest

from buddy_ingest.parsing.hyphens import Spelling

BOOK = [
    "A long-term plan for the time scale of a long run, with some format and a mat.",
    "Both pre-war figures and time-series data are co-ordinated, and the frame is a dataframe.",
]


@pytest.mark.parametrize(
    ("before", "after", "joint"),
    [
        ("an eigen-", "value", ""),
        ("the long-", "terms", "-"),
        ("is co-", "ordinated", "-"),
        ("this for-", "mat", ""),
        ("a data-", "frame", ""),
        ("a long-", "scale plan", "-"),
        ("non-", "Euclidean", "-"),
        ("the x-", "axis", "-"),
        ("a 64-", "bit word", "-"),
        ("both pre-", "and post-war", "- "),
        ("UNIVER-", "SITY", ""),
    ],
)
def test_the_books_own_spelling_decides_a_hyphen_at_a_line_end(before, after, joint):
    assert Spelling(BOOK).mend(before, after) == joint
