import os
import subprocess
import sys

import pytest

from buddy_extract.concepts.mapping import map_concepts
from buddy_extract.concepts.model import load_weights

CELLS = [
    """
    # Cells
    A **cell** is the smallest unit of life. Each cell is wrapped in a **membrane**, a thin skin.
    - The fluid that fills a cell is called the *cytoplasm*.
    """,
    """
    # Transport
    **Diffusion** is the spread of molecules through a cell. Warmth speeds diffusion.
    The diffusion of water across a membrane is known as **osmosis**. Osmosis swells a cell.
    """,
    "# Enzymes\nAn **enzyme** is a protein that speeds up a reaction in the cytoplasm of a cell.",
]
MAP_STANDARD_INPUT = """
import sys
from buddy_extract.concepts.mapping import map_concepts
from buddy_shared.contracts.books import Book
print(map_concepts(Book.model_validate_json(sys.stdin.read())).model_dump_json())
"""


@pytest.mark.parametrize("fonts", [True, False])
def test_a_page_ranks_what_it_introduces_above_a_basic_term(mapped, fonts):
    found = mapped(*CELLS, fonts=fonts)
    assert found.ranked(1)[0] == "cell"
    assert set(found.ranked(2)[:2]) == {"diffusion", "osmosis"}
    assert "cell" in found.ranked(2)[2:]
    assert all(0 < mention.weight <= 1 for mention in found.map.mentions)


def test_every_quote_is_a_slice_of_its_page_and_every_key_is_a_term(mapped):
    found = mapped(*CELLS)
    quotes = [term.definition for term in found.map.terms if term.definition]
    quotes += [link.evidence for link in found.map.links]
    assert len(quotes) > 8
    assert all(quote.text in found.book.pages[quote.page - 1].text for quote in quotes)
    ends = {key for link in found.map.links for key in (link.source, link.target)}
    assert ends <= {mention.key for mention in found.map.mentions} == set(found.names)


@pytest.mark.parametrize("seed", ["1", "2"])
def test_another_process_makes_the_same_map(mapped, seed):
    found = mapped(*CELLS)
    other = subprocess.run(
        [sys.executable, "-c", MAP_STANDARD_INPUT],
        input=found.book.model_dump_json(),
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == found.map.model_dump_json()


def test_other_weights_can_be_given(mapped, tmp_path):
    found, shipped = mapped(*CELLS), load_weights()
    flat = shipped.model_copy(update={"page": shipped.page.model_copy(update={"weights": {}})})
    (path := tmp_path / "flat.json").write_text(flat.model_dump_json())
    mentions = map_concepts(found.book, path).mentions
    assert len({each.weight for each in found.map.mentions if each.key == "cell"}) == 3
    assert len({each.weight for each in mentions if each.key == "cell"}) == 1


@pytest.mark.parametrize(
    "pages",
    [
        [],
        [""],
        ["# 1", "... !!! 12 34"],
        ["細胞はとても小さいものです。その細胞はどこにでもあります。"] * 3,
        ["La casa de la playa es de la abuela y la luz de la casa es de la luna."] * 3,
        ["x" * 5000],
    ],
)
def test_text_with_no_english_or_chinese_concepts_gives_an_empty_map(mapped, pages):
    assert mapped(*pages).map.terms == []


def test_text_with_no_full_stops_gives_quotes_of_a_readable_length(mapped):
    talk = "so the staging area is a place that holds a commit and then we go on and on " * 300
    found = mapped("A **commit** is a snapshot of every file.", talk)
    assert found.linked("staging area") == ["commit"]
    assert max(len(link.evidence.text) for link in found.map.links) <= 800
