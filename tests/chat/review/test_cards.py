"""Which definitions become cards, what their fronts show, and which answers are right."""

from collections import Counter

import pytest

from buddy_chat.review.cards.making import cards_of
from buddy_chat.review.cards.marking import is_right
from buddy_shared.contracts.graph import Graph, GraphConcept, concept_id
from buddy_shared.contracts.refs import Ref
from buddy_shared.text.terms import term_key

BOTANY = {
    "xylem": "Xylem is the tissue that carries water up from the roots.",
    "stoma": "A stoma is a pore through which a leaf takes in air.",
    "anther": "An anther is the tip of a stamen, where pollen is made.",
    "tuber": "A tuber is a swollen underground stem that stores starch.",
    "sepal": "A sepal is a green flap that shields a flower in bud.",
}


def concept(name, definition, medium="pdf", **changes):
    ref = Ref(type=medium, document_id="d", title="Notes: a primer", page=1, label="1")
    fields = {
        **dict.fromkeys(("confidence", "weight", "confusions", "annotations", "questions"), 0),
        "id": concept_id("d", term_key(name)),
        "name": name,
        "definition": definition,
        "plain": "",
        "page": 1,
        "ref": ref,
        "definition_ref": ref,
        "example": None,
        "needs": [],
        "same_as": [],
        "aliases": [],
    }
    return GraphConcept(**fields | changes)


def graph_of(own, others):
    return Graph(concepts=[own, *(concept(*each) for each in others.items())], edges=[])


def cards(name, definition, others=BOTANY, **changes):
    own = concept(name, definition, **changes)
    return {card.kind: card for card in cards_of(own, graph_of(own, others))}


def test_a_good_definition_gives_three_cards_the_marked_ones_first():
    definition = "An ovule is the body that becomes a seed once it is fertilised."
    found = cards("ovule", definition)
    assert list(found) == ["cloze", "choice", "meaning"]
    assert found["cloze"].answer == found["choice"].answer == "ovule"
    assert found["meaning"].question == "What does “ovule” mean in “Notes”?"
    assert (found["meaning"].text, found["meaning"].answer) == ("", definition)
    assert {card.source.ref.page for card in found.values()} == {1}


@pytest.mark.parametrize(
    ("name", "definition", "text"),
    [
        ("ion", "An ion is an atom that has a charge.", "A(n) _____ is an atom that has a charge."),
        ("toll", "toll: A fee to cross a bridge", "_____: A fee to cross a bridge"),
        (
            "root hair",
            "Root-hairs are threads that drink from soil, so a root hair is thin.",
            "_____ are threads that drink from soil, so a(n) _____ is thin.",
        ),
        (
            "gross domestic product",
            "Gross domestic product (GDP) is the worth of all that a land makes, so GDP can fall.",
            "_____ is the worth of all that a land makes, so _____ can fall.",
        ),
        (
            "levy",
            "levy: A sum owed to the crown; also called a “tax”.",
            "_____: A sum owed to the crown.",
        ),
        (
            "prime number",
            "A number is called prime if it has exactly two divisors.",
            "A number is called _____ if it has exactly two divisors.",
        ),
        (
            "brittle",
            "brittle: A solid is brittle if it breaks before it bends.",
            "A solid is _____ if it breaks before it bends.",
        ),
        (
            "keel",
            "Next we lay the keel, which is the beam along the bottom of a hull.",
            "_____: The beam along the bottom of a hull.",
        ),
        (
            "thaw",
            "In spring the ice on a river breaks up and melts. This is called the thaw.",
            "In spring the ice on a river breaks up and melts. This is called the _____.",
        ),
        (
            "triangle",
            "A figure with three straight sides is called a triangle (briefly △ABC).",
            "A figure with three straight sides is called a(n) _____.",
        ),
        (
            "光合作用",
            "光合作用是植物利用阳光把水和二氧化碳变成糖的过程。",
            "_____是植物利用阳光把水和二氧化碳变成糖的过程。",
        ),
    ],
)
def test_a_cloze_hides_every_name_of_its_term(name, definition, text):
    assert cards(name, definition)["cloze"].text == text


def test_a_renamed_concept_hides_the_books_name_too():
    found = cards("water pipe", BOTANY["xylem"].replace("water", "sap"), {}, id="d:xylem")
    assert found["cloze"].text == "_____ is the tissue that carries sap up from the roots."
    assert found["cloze"].answer == "water pipe"


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("evaporation", "Evaporation is the loss of water that evaporates from a lake."),
        ("sales tax", "A sales tax is a charge that the state adds to each sale."),
        ("subsoil", "Subsoil is the layer of clay under the dark soil."),
        ("perpendicular", "Two lines are called perpendicular if they meet squarely, as in a ⊥ b."),
        ("maximum", "The maximum of a set is the greatest member, as found by max."),
        ("蒸发作用", "蒸发作用是湖泊表面的液体受热蒸发变成气体的过程。"),
    ],
)
def test_a_definition_that_hints_at_its_term_is_only_asked_the_other_way_round(name, definition):
    assert list(cards(name, definition)) == ["meaning"]


@pytest.mark.parametrize(
    "definition",
    [
        "",
        "This is called a delta.",
        "Otherwise the silt piles up in the sea and is called a delta.",
        "The green patch of land in Figure 3 is called a delta.",
        "The shaded region R between the two curves is called a delta.",
        "A delta is a plain of silt that a river leaves at the",
        "of silt at a river's mouth is called a delta.",
        "A delta is a plain of silt (see the mouth of a river.",
        "A delta is a plain of s\ufffdlt at a river's mouth.",
        "A delta is a very important place for farmers and traders.",
        "A delta is a landform.",
        "delta: A property of some rivers.",
        "delta: A landform similar to a marsh.",
        "delta: Slow rivers are full of silt and weeds.",
        "A delta is a heap of silt.",
        "The delta is a wet place with few roads.",
        "The delta of a river R in Ω is the land where R forks.",
        "A fork that is wider than π2 is called a delta.",
        "Farmers have grown rice in the delta for centuries.",
        "A channel that leaves the main river is called a delta branch.",
        "A levee is a bank of silt that guards a delta.",
        "A delta is a plain that lies where a delta forms.",
        "A delta is a plain of silt that "
        + "rivers and tides and winds and " * 12
        + "rains shape.",
        "delta 是一个非常重要的地理概念，我们下面会讲到。",
    ],
)
def test_a_poor_definition_gives_no_card(definition):
    assert cards("delta", definition) == {}


@pytest.mark.parametrize(
    "definition",
    [
        "A levee is one of several works that hold a river in its bed.",
        "levee: A structure intended to prevent floods.",
    ],
)
def test_a_definition_that_fits_other_terms_too_is_not_marked_by_buddy(definition):
    assert list(cards("levee", definition)) == ["meaning"]


def test_a_definition_that_only_repeats_its_term_gives_no_card():
    assert cards("river mouth", "river mouth: The mouth found at the river’s end.") == {}


def test_the_back_leaves_out_what_needs_its_page():
    definition = "A levee is a bank that holds a river in its bed"
    assert cards("levee", f"{definition}; see Figure 2.")["meaning"].answer == f"{definition}."


def test_of_speech_only_a_formal_sentence_gives_cards():
    formal = "deltas are plains that rivers build from silt. So let's look at one."
    assert cards("delta", formal, medium="video")["cloze"].text.endswith("build from silt.")
    assert not cards("delta", "a delta is a bunch of mud that you just get.", medium="video")


def test_a_quality_is_asked_with_what_it_is_said_of():
    found = cards("brittle", "A solid is called brittle if it breaks before it bends.")
    assert found["meaning"].question == "What does “brittle” mean, said of a solid?"


def test_no_wrong_choice_could_be_defended_or_ruled_out_by_grammar():
    unfit = {
        "rectangle": "A rectangle is a quadrilateral whose corners are all alike.",
        "quadrilateral": "A quadrilateral is a closed chain of four segments.",
        "tile": "A tile is a shape with equal sides.",
        "unit cell": "A unit cell is a square of area one in a grid.",
        "bisect": "bisect: To cut into two halves.",
        "convex": "A set is called convex if it has no dents or holes.",
        "lemma": "We shall need a lemma.",
    }
    definition = "A square is a rectangle with equal sides."
    assert "choice" not in cards("square", definition, unfit)
    choices = cards("square", definition, unfit | BOTANY)["choice"].choices
    assert len(choices) == 4
    assert set(choices) - set(BOTANY) == {"square"}


def test_the_noun_on_a_card_does_not_single_out_the_right_choice():
    definition = "A sales tax is a tax that shops add at the till."
    assert "choice" not in cards("sales tax", definition)
    taxes = {
        "poll tax": "A poll tax is a fixed sum owed by every adult.",
        "income tax": "An income tax is a share taken from wages.",
    }
    found = cards("sales tax", definition, BOTANY | taxes)
    assert set(found["choice"].choices) == {"sales tax", *taxes}


def test_the_right_choice_stands_anywhere_but_always_in_the_same_place_on_one_card():
    def choices(depth):
        return cards("bulb", f"A bulb is a store of food {depth} inches down.")["choice"].choices

    places = Counter(choices(depth).index("bulb") for depth in range(100))
    assert min(places[each] for each in range(4)) > 12
    assert choices(1) == choices(1)


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        *((each, True) for each in ("The Alkane Chains.", "alkane-chain", "alkanechain", "AC")),
        *((each, True) for each in ("alkane chian", "alkane chainn", "paraffin", "alkane")),
        *((each, False) for each in ("alkene chain", "alkyne chain", "chain", "xylem", "", "the")),
        ("alkane chain or xylem", False),
    ],
)
def test_marking_forgives_spelling_but_not_another_concept(answer, right):
    definition = "An alkane chain (or paraffin) is a chain of carbons joined by single bonds."
    own = concept("alkane chain", definition, aliases=["ac"])
    graph = graph_of(own, BOTANY | {"alkene chain": ""})
    assert is_right(answer, cards_of(own, graph)[0], own, graph) is right


@pytest.mark.parametrize(
    ("name", "answer", "right"),
    [
        ("mode", "node", False),
        ("mode", "mole", False),
        ("symmetric", "asymmetric", False),
        ("type 1 error", "type 2 error", False),
        ("C++", "C", False),
        ("concatenate", "concatenation", True),
        ("encode", "encoding", True),
        ("硬链接", " 硬链接。", True),
        ("硬链接", "软链接", False),
    ],
)
def test_a_letter_that_changes_the_meaning_is_no_slip(name, answer, right):
    own = concept(name, f"{name}: A word that gardeners write on wooden pegs.")
    graph = graph_of(own, {})
    assert is_right(answer, cards_of(own, graph)[0], own, graph) is right


def test_of_the_choices_only_one_is_right():
    own = concept("ovule", "An ovule is the body that becomes a seed once it is fertilised.")
    graph = graph_of(own, BOTANY)
    card = cards_of(own, graph)[1]
    assert [each for each in card.choices if is_right(each, card, own, graph)] == ["ovule"]
