"""The mind map's outline parser, on any tree and on any text."""

from hypothesis import given
from hypothesis import strategies as st

from buddy_mindmap.written.citations import Claim
from buddy_mindmap.written.outline import MAX_NESTING, parse
from tests.properties.seeded import SEEDED

LABELS = st.sampled_from(
    ["Tides", "C#", "3.5 million years", "a[0] is first", "潮汐", "p53 (gene)"]
)
PAGES = st.none() | st.integers(1, 3000)
MARKS = [
    *"#*`[]()【】-:： \t\n\n\n",
    *["## ", "- ", "1. ", "1.2 ", "一、", "**", "[Page 3]", "[12:30]", "Title:", "Sea", "```", "²"],
]


def nodes(depth, least=0):
    below = nodes(depth - 1) if depth else st.just([])
    return st.lists(st.tuples(LABELS, PAGES, below), min_size=least, max_size=3)


def written(tree, headings, bullet, indent, citation, depth=0):
    for label, page, below in tree:
        mark = "#" * (depth + 2) if depth < headings else indent * (depth - headings) + bullet
        yield f"{mark} {label} {citation.format(page) if page else ''}"
        yield from written(below, headings, bullet, indent, citation, depth + 1)


def shape(entry):
    return [(each.label, each.claim, shape(each)) for each in entry.children]


def expected(tree):
    return [(label, page and Claim("page", page, page), expected(b)) for label, page, b in tree]


@SEEDED
@given(
    tree=nodes(2, least=2),
    headings=st.integers(0, 3),
    bullet=st.sampled_from(["-", "*", "+", "•", "1."]),
    indent=st.sampled_from(["  ", "    ", "\t", "\u3000"]),
    citation=st.sampled_from(["[Page {}]", "(p. {})", "【第{}页】"]),
    line_end=st.sampled_from(["\n", "\r\n", "\n\n"]),
    frame=st.sampled_from(["{}", "Here it is:\n```markdown\n{}\n```\nI hope this helps."]),
)
def test_a_tree_is_read_back_however_it_is_written(
    tree, headings, bullet, indent, citation, line_end, frame
):
    lines = ["# Sea", *written(tree, headings, bullet, indent, citation)]
    root = parse(frame.format(line_end.join(lines)))
    assert (root.label, shape(root)) == ("Sea", expected(tree))


@SEEDED
@given(pieces=st.lists(st.sampled_from(MARKS) | st.characters(), max_size=60), spoken=st.booleans())
def test_any_reply_gives_a_bounded_tree_of_its_own_lines_in_order(pieces, spoken):
    text = "".join(pieces)
    entries = list(parse(text, spoken=spoken).walk())[1:]
    rows = [entry.row for _, entry in entries]
    assert rows == sorted(set(rows))
    for depth, entry in entries:
        assert depth <= MAX_NESTING
        assert set(entry.label) <= {*text.splitlines()[entry.row], " "}
