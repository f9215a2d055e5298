import pytest

from buddy_mindmap.written.citations import Claim, split_citation
from buddy_mindmap.written.outline import parse


def shape(entry):
    return {child.label: shape(child) for child in entry.children}


@pytest.mark.parametrize(
    ("citation", "claim"),
    [
        ("[Page 15]", ("page", 15, 15)),
        ("[Page 16-17]", ("page", 16, 17)),
        ("[PAGE:4]", ("page", 4, 4)),
        ("(pp. 16–17)", ("page", 16, 17)),
        ("[Pages 3, 9]", ("page", 3, 3)),
        ("[Page 3] [Page 9]", ("page", 3, 3)),
        ("[第15页]", ("page", 15, 15)),
        ("【第 16 至 17 页】", ("page", 16, 17)),
        ("（第16页-第17页）", ("page", 16, 17)),
        ("［Ｐａｇｅ　１５］", ("page", 15, 15)),
        ("[页码：8]", ("page", 8, 8)),
        ("[12:30]", ("second", 750, 750)),
        ("[12:45-15:20]", ("second", 765, 920)),
        ("[1:02:03]", ("second", 3723, 3723)),
        ("[TIME:75:00]", ("second", 4500, 4500)),
        ("【１２：４５～１５：２０】", ("second", 765, 920)),
        ("[时间：12分30秒]", ("second", 750, 750)),
        ("*[Page 15]*", ("page", 15, 15)),
        ("`[12:30]`", ("second", 750, 750)),
        ("([Page 15])", ("page", 15, 15)),
        ("[Page n]", None),
    ],
)
def test_a_citation_is_read_in_any_form(citation, claim):
    assert split_citation(f"Tides {citation}", spoken=False) == ("Tides", claim and Claim(*claim))


@pytest.mark.parametrize(
    "line",
    ["a[0] is first", "A fifth (3:20)", "Smith (1999)", "Range [1-5]", "A guard protein (p53)"],
)
def test_other_brackets_stay_in_the_label(line):
    assert split_citation(line, spoken=False) == (line, None)


@pytest.mark.parametrize(
    "outline",
    [
        "# Sea\n## Tides\n- Spring\n  - Moon\n## Waves\n- Swell",
        "Sure! Here it is:\n```markdown\n# Sea\n\n## Tides\n### Spring\n* Moon\n---\n## Waves\n"
        "+ Swell\n```\nI hope this helps.",
        "- Sea\n\t- Tides\n\t\t- Spring\n\t\t\t- Moon\n\t- Waves\n\t\t- Swell",
        "# Title: Sea\n1. **Tides**\n- Spring\n    - Moon\n2. **Waves**:\n- Swell",
        "# Sea\n**Tides**\n• Spring\n   • Moon\n**Waves**\n• Swell",
        "#Sea\n1. Tides\n1.1 Spring\n1.1.1 Moon\n2. Waves\n2.1 Swell",
        "# Sea\n一、Tides\n\u30001）Spring\n\u3000\u3000- Moon\n二、Waves\n\u30001）Swell",
        "# Sea\n# Core point 1: Tides\n- Spring\n[Page 2]\n  - `Moon`\n# 2. Waves\n- Swell",
        "My changes:\n- Merged two\n\n# Sea\n## Tides\n- Spring\n  - Moon\n## Waves\n- Swell",
        "# Sea\n## Tides\n- Spring\n  - Moon\n## Waves\n- Swell\n" * 2 + "# Sea\n## Tides",
        "# Sea\r\n## Tides\r\n- Spring\r\n  - Moon\r\n## Waves\r\n- Swell\r\n",
    ],
)
def test_an_outline_is_read_however_it_is_marked(outline):
    root = parse(outline)
    assert root.label == "Sea"
    assert shape(root) == {"Tides": {"Spring": {"Moon": {}}}, "Waves": {"Swell": {}}}


def test_names_and_numbers_are_not_taken_for_marks():
    kept = ["__init__ and *args", "3.5 million years", "C#", "2 * 3 * 4", "#include copies a file"]
    root = parse("# T\n## A\n" + "\n".join(f"- {label}" for label in kept) + "\n## B")
    assert list(shape(root)["A"]) == kept


def test_a_refusal_is_no_outline():
    assert not parse("I am sorry.\nI cannot help with that.").children
