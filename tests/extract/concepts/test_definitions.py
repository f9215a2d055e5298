import pytest

DEFINING = [
    "A moraine is a ridge of rock left by ice.",
    "Moraines are long ridges that ice leaves behind.",
    "A ridge of rock left by ice is called a moraine.",
    "Ridges of rock left by ice are known as moraines.",
    "Geologists call such a ridge a moraine when ice has built it from loose rock.",
    "The term moraine refers to rock that ice has piled up.",
    "We define a moraine as rock that ice has piled up.",
    "In the mountains, a moraine is a ridge of rock left by ice.",
    "The ice leaves a moraine, which is a ridge of loose rock.",
    "The ice leaves a moraine, a long ridge of loose rock.",
]
MENTIONING = [
    "The moraine is the same on both sides of the valley.",
    "A moraine is a good place for a picnic lunch.",
    "Is a moraine a ridge of rock left by ice?",
    "We walked along the moraine until the rain stopped.",
    "Without a moraine, the lake of meltwater drains away.",
    "This is called a moraine.",
]
LATER = "A moraine may dam a lake. Trees grow on the moraine. Few moraines last."
GLOSSARY = "# Glossary\n**moraine:** A ridge of rock that a glacier leaves. It may be curved."
ENTRY = "moraine: A ridge of rock that a glacier leaves."


@pytest.mark.parametrize("sentence", DEFINING)
def test_a_defining_sentence_is_found_with_no_fonts(mapped, sentence):
    assert mapped(f"Ice moves.\n{sentence}", LATER).definition("moraine") == sentence


@pytest.mark.parametrize("sentence", MENTIONING)
def test_a_mere_mention_is_no_definition(mapped, sentence):
    assert mapped(f"# Moraines\n{sentence}", LATER).definition("moraine") is None


def test_the_body_is_preferred_to_the_glossary(mapped):
    assert mapped(DEFINING[0], GLOSSARY).definition("moraine") == DEFINING[0]


@pytest.mark.parametrize(
    "body", ["This is called a **moraine**.", "Long ridges like these are called **moraines**."]
)
def test_the_glossary_defines_what_the_body_only_points_at(mapped, body):
    term = mapped(f"Ice piles up rock. {body}", GLOSSARY).terms["moraine"]
    assert (term.definition.text, term.definition.page) == (ENTRY, 2)
    assert term.page == 1


def test_a_glossary_needs_no_fonts(mapped):
    assert mapped(LATER, GLOSSARY, fonts=False).definition("moraine") == ENTRY


def test_contents_preface_and_forward_references_do_not_introduce_a_term(mapped):
    found = mapped(
        "# Contents\nMoraines 4",
        "# Preface\nA **moraine** is a ridge that I loved as a child.",
        "# Ice\nWe will meet *moraines* in Chapter 2.",
        f"# Landforms\n{DEFINING[0]}",
    )
    assert found.terms["moraine"].page == 4
    assert found.definition("moraine") == DEFINING[0]
    assert found.ranked(1) == []


def test_pages_with_roman_numbers_do_not_introduce_a_term(mapped):
    pages = ["A **moraine** is a ridge that I loved as a child.", DEFINING[0], LATER]
    assert mapped(*pages, labels=["i", "1", "2"]).terms["moraine"].page == 2


def test_a_word_inside_a_longer_term_does_not_take_its_definition(mapped):
    found = mapped("The height where snow lasts all year is called the **line of snow**.")
    assert set(found.terms) == {"line of snow"}


def test_a_definition_runs_on_through_its_displayed_formula(mapped):
    found = mapped("The **density** of a body is defined as\n= m / V\nIce floats.")
    assert found.definition("density") == "The density of a body is defined as\n\n= m / V"


def test_the_label_of_a_figure_does_not_finish_a_sentence(mapped):
    found = mapped("A **moraine** is a ridge of loose rock that is left and\n@ Height", LATER)
    assert "Height" not in (found.definition("moraine") or "")


def test_a_definition_that_points_back_is_quoted_with_what_it_points_at(mapped):
    text = "Ice leaves a ridge of loose rock at its snout. This is called a moraine."
    assert mapped(text, LATER).definition("moraine") == text


def test_a_definition_is_quoted_across_the_formula_in_its_middle(mapped):
    found = mapped("The ratio\n= m / V\nis called the **density** of a body.")
    assert found.definition("density") == "The ratio\n\n= m / V\n\nis called the density of a body."


def test_a_definition_takes_in_the_list_that_it_announces(mapped):
    found = mapped("A **glacier** is a body of ice with two zones:\n- gain\n- loss\nIce moves.")
    assert found.definition("glacier").endswith("zones:\n\n- gain\n\n- loss")


def test_a_definition_cut_by_the_page_ends_at_a_whole_clause_or_is_not_offered(mapped):
    whole = "A moraine is a ridge of loose rock left by ice"
    assert (
        mapped(f"{whole}, which may dam a mountain", "lake.", LATER).definition("moraine") == whole
    )
    found = mapped("A moraine is a long ridge of loose", "rock left by ice.", LATER)
    assert found.definition("moraine") is None


def test_any_statement_of_what_an_emphasised_term_is_defines_it(mapped):
    found = mapped("A **millibar** is one thousandth of a bar.")
    assert found.definition("millibar") == "A millibar is one thousandth of a bar."
