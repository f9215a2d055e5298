from graphlib import TopologicalSorter

import pytest

CIRCUITS = [
    "# Charge\n**Charge** is a property of matter that causes attraction.",
    "# Current\nA **current** is a flow of charge through a wire.",
    "# Resistors\nA **resistor** is a part that limits a current and so slows charge.",
]


def test_a_concept_depends_on_the_concepts_in_its_definition(mapped):
    found = mapped(*CIRCUITS)
    link = next(link for link in found.map.links if link.source == "current")
    assert (link.type, link.target) == ("depends_on", "charge")
    assert link.evidence == found.terms["current"].definition
    assert found.linked("charge") == []


def test_a_specific_prerequisite_ranks_above_one_that_is_everywhere(mapped):
    found = mapped(*CIRCUITS, *["# More\nRub the rod to move the charge."] * 12)
    assert found.linked("resistor") == ["current", "charge"]
    assert all(0 < link.confidence <= 0.5 for link in found.map.links)


def test_the_definition_is_stronger_evidence_than_a_sentence_beside_it(mapped):
    last = "# Fuses\nA **fuse** is a wire that melts under a current. It looks like a resistor."
    assert mapped(*CIRCUITS, last).linked("fuse") == ["current", "resistor"]


def test_nothing_depends_on_what_the_book_does_not_define(mapped):
    found = mapped(
        "A copper wire bends. The copper wire is red. Cut a copper wire.",
        *CIRCUITS[:1],
        "# Current\nA **current** is a flow of charge through a copper wire.",
    )
    assert "copper wire" in found.terms
    assert found.linked("current") == ["charge"]


def test_a_compound_depends_on_its_head_and_hides_it_in_other_definitions(mapped):
    found = mapped(
        *CIRCUITS[:2],
        "# Mains\nAn **alternating current** is a supply that reverses many times a second.",
        "# Diodes\nA **rectifier** is a device that straightens an alternating current.",
    )
    assert found.linked("alternating current") == ["current"]
    assert found.linked("rectifier") == ["alternating current"]


def test_a_verb_spelt_like_a_concept_is_no_prerequisite(mapped):
    found = mapped(CIRCUITS[0], "# Bills\nA **tariff** is a price at which we charge the customer.")
    assert found.linked("tariff") == []


def test_definitions_that_use_each_other_make_no_cycle(mapped):
    found = mapped(
        "# Acids\nAn **acid** is a substance that gives a proton to an alkali.",
        "# Alkalis\nAn **alkali** is a substance that takes a proton from an acid.",
    )
    needs = {name: found.linked(name) for name in ("acid", "alkali")}
    assert list(TopologicalSorter(needs).static_order()) == ["acid", "alkali"]
    assert found.linked("alkali", "explains") == ["acid"]


@pytest.mark.parametrize(
    "sentence",
    [
        "This means a **drought** is a long spell with no rain.",
        "A **drought** is a spell with no rain, and so means that the wells run dry.",
        "The word “**drought**” means a long spell with no rain.",
    ],
)
def test_the_verb_means_is_not_the_noun_mean(mapped, sentence):
    found = mapped(
        "# Averages\nThe **mean** is the sum divided by the count.", f"# Dry\n{sentence}"
    )
    assert found.linked("drought") == []
    assert "mean" not in found.ranked(2)


def test_an_adjective_on_another_noun_is_not_the_concept(mapped):
    found = mapped(
        "# Soils\nA soil that holds much lime is called **basic**.",
        "# Tools\nA **spade** is a basic tool that turns the ground.",
    )
    assert "basic" in found.terms
    assert found.linked("spade") == []
