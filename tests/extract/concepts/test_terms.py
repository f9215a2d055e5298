import pytest

RIVERS = """
    # Rivers
    A **watershed** is an area of land that drains into one river.
    Small watersheds nest inside large ones. The Watershed of a creek may be one field.
"""


def many_definitions(count):
    """Define enough made-up terms for a book to have shown its vocabulary."""
    names = [f"{a}{b}{c}ite" for a in "bdfgklm" for b in "aeiou" for c in "nr"][:count]
    return "\n".join(f"A **{name}** is a mineral that forms in hot rock." for name in names)


def test_plurals_and_capitals_are_one_term_under_its_singular_name(mapped):
    found = mapped(RIVERS)
    assert [term.name for term in found.map.terms if "shed" in term.key] == ["watershed"]
    assert found.terms["watershed"].confidence == 0.5


@pytest.mark.parametrize(
    ("introduction", "name", "short"),
    [
        ("Gross domestic product (GDP) is", "gross domestic product", "GDP"),
        ("The GDP (gross domestic product) is", "gross domestic product", "GDP"),
        ("Return on investment, or ROI, is", "return on investment", "ROI"),
        ("Adenosine triphosphate (ATP) is", "adenosine triphosphate", "ATP"),
    ],
)
def test_an_acronym_is_an_alias_of_its_long_form(mapped, introduction, name, short):
    found = mapped(f"{introduction} a quantity that analysts track.", f"Then the {short} fell.")
    assert found.terms[name].aliases == [short.lower()]
    assert short not in found.terms
    assert name in found.ranked(2)


def test_an_acronym_names_a_term_whose_long_form_has_too_many_words(mapped):
    found = mapped("Light detection and ranging system (LDRS) is a tool that maps hills by laser.")
    assert found.terms["LDRS"].aliases == ["light detection and ranging system"]


def test_a_proper_name_keeps_its_capital_and_a_sentence_opener_does_not(mapped):
    found = mapped("Entropy is a measure of disorder. A reversible loop is called a Carnot cycle.")
    assert {"entropy", "Carnot cycle"} <= set(found.terms)


def test_a_singular_that_ends_in_s_keeps_it(mapped):
    assert "diabetes" in mapped("Diabetes is a disease that raises blood sugar.").terms


def test_a_defined_adjective_becomes_the_compound_that_the_book_uses(mapped):
    sentence = "A solution with no room for more salt is called saturated."
    found = mapped(f"{sentence} Cool a saturated solution. The saturated solution is cloudy.")
    assert found.definition("saturated solution") == sentence
    assert "saturated" not in found.terms


def test_people_bodies_and_data_sets_are_not_concepts(mapped):
    found = mapped(
        RIVERS,
        """
        The National Stream Survey (NSS) is a project that samples creeks every spring.
        We read the NSS data with Maria Lopez. The idea came from Maria Lopez.
        For Maria Lopez, the NSS is a labour of love. Thanks go to Maria Lopez.
        """,
    )
    assert "watershed" in found.terms
    assert not [name for name in found.terms if {"Lopez", "NSS", "Survey"} & set(name.split())]


def test_identifiers_and_figure_labels_are_not_concepts(mapped):
    found = mapped("""
        `heapify` is a routine that orders a list. readLine is a routine that reads input.
        Write a function called shuffle that mixes cards.
        A figure with four equal sides is called a rhombus ABCD. Draw the rhombus ABCD again.
    """)
    assert set(found.terms) == {"rhombus"}


def test_a_running_example_is_left_out_where_kin_of_a_defined_term_is_kept(mapped):
    uses = "We weigh the garden soil. It holds a banded banite. The garden soil is damp."
    found = mapped(many_definitions(35), *[f"{uses} The banded banite is rare."] * 3)
    assert "banded banite" in found.terms
    assert "garden soil" not in found.terms


def test_stress_and_furniture_are_not_concepts(mapped):
    found = mapped(f"{RIVERS}\n**Note:** water can *never* flow uphill.\n# Summary\nSee Figure 2.")
    assert not {"note", "never", "summary", "figure"} & set(found.terms)


def test_upright_words_in_an_italic_sentence_are_emphasised(mapped):
    found = mapped("*Every closed path that crosses itself nowhere encloses a* simple region.")
    assert "simple region" in found.terms


def test_the_index_vouches_for_a_term_and_is_not_read_as_a_page(mapped):
    body = "Rain soaks the alluvial fan. Gravel builds an alluvial fan."
    index = "# Index\nfan, alluvial, 2\ndelta, 4, 9"
    assert "alluvial fan" not in mapped(many_definitions(35), body).terms
    found = mapped(many_definitions(35), body, index)
    assert found.ranked(2)[0] == "alluvial fan"
    assert found.ranked(3) == []


def test_a_section_about_references_is_not_a_bibliography(mapped):
    prose = "# References\nA **dangling pointer** is an address whose object has been freed."
    cited = "# References\nLee, A. (1999). *Dangling pointers*. Journal of Memory."
    assert "dangling pointer" in mapped(prose).terms
    assert mapped(cited).terms == {}


def test_the_word_term_joins_a_name_only_when_it_belongs_to_it(mapped):
    found = mapped("""
        Term frequency is the count of a word in one document.
        The term stemming refers to cutting endings off words.
    """)
    defined = {name for name in found.terms if found.definition(name)}
    assert defined == {"term frequency", "stemming"}


def test_an_acronym_may_leave_out_the_last_noun_of_its_long_form(mapped):
    found = mapped("We use Global Positioning System receivers (GPS). The GPS signal is weak.")
    assert found.terms["Global Positioning System"].aliases == ["gps"]


def test_advice_and_the_labels_in_an_exercise_are_not_concepts(mapped):
    found = mapped(
        f"{RIVERS}\n**Check the gauge:** Read the level of the river every day.",
        "# Exercises\n**trout:** a card that is worth five points to the player.",
    )
    assert not {"check the gauge", "trout"} & set(found.terms)


def test_an_everyday_word_in_a_heading_is_not_a_concept_where_terms_are_defined(mapped):
    page = "# Why a hammer is not a pick\nTake a hammer. Swing the hammer. Clean the hammer."
    assert "hammer" not in mapped(many_definitions(35), page).terms


def test_a_plural_that_heads_a_glossary_entry_keeps_its_form_unless_the_singular_is_a_noun(mapped):
    glossary = "# Glossary\n**rapids:** A stretch of river that runs fast over rocks."
    assert "rapids" in mapped("The flow is rapid. A rapid flow cuts deep.", glossary).terms
    assert "rapid" in mapped("We ran the rapid, and then another rapid.", glossary).terms


def test_the_short_form_of_a_term_is_no_concept_of_its_own(mapped):
    found = mapped("Rivers carry silt. This is called a **sediment load**, or just “load”.")
    assert "sediment load" in found.terms
    assert "load" not in found.terms


@pytest.mark.parametrize(
    ("name", "key"),
    [("C++", "c plus plus"), ("C#", "c sharp"), ("A* search", "a star search"), ("B♭", "b flat")],
)
def test_a_name_keeps_the_sign_that_ends_it(mapped, name, key):
    name = name.replace("*", "\N{ASTERISK OPERATOR}")
    found = mapped(f"**{name}** is a device that turns heat into motion. We like {name}.")
    assert [(term.key, term.name) for term in found.map.terms] == [(key, name)]
