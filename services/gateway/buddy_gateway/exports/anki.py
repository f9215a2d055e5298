"""Cards as a text file that Anki imports, with the headers that tell it how."""

import csv
import hashlib
import html
import io
import re
from typing import get_args

from buddy_gateway.exports.library import Library
from buddy_shared.contracts.review import Card, CardKind, Deck

HEADERS = """\
#separator:tab
#html:true
#notetype:Basic
#if matches:update current
#guid column:1
#deck column:2
#tags column:5
"""
GUID_CHARS = 20

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_INERT = str.maketrans(
    {
        "\n": "<br>",
        "\t": "&#9;",
        # Anki looks for [sound:…], [latex] and {{c1::…}} in a field's source.
        "[": "&#91;",
        "{": "&#123;",
        # MathJax looks for \( in the text that is shown, but not across elements.
        "\\": "<span>&#92;</span>",
    }
)


def anki_file(deck: Deck, library: Library) -> str:
    cards = [card for concept in deck.concepts for card in concept.cards]
    # Anki shows new cards in the file's order, and one would give away the next of its concept.
    kinds = get_args(CardKind)
    cards.sort(key=lambda c: (c.ref.document_id, kinds.index(c.kind), c.ref.page, c.concept_id))
    file = io.StringIO()
    csv.writer(file, delimiter="\t", lineterminator="\n").writerows(
        (_guid(card), _deck(card, library), _front(card), _back(card, library), _tags(card))
        for card in cards
    )
    return HEADERS + file.getvalue()


def _guid(card: Card) -> str:
    """It outlasts a new wording, name or space, so that a second import updates the note."""
    name = f"{card.concept_id} {card.kind}".encode()
    return f"buddy-{hashlib.sha256(name).hexdigest()[:GUID_CHARS]}"


def _deck(card: Card, library: Library) -> str:
    title = " ".join(_CONTROL.sub(" ", card.ref.title).split())
    # Two colons would begin a deck within the deck.
    flat = re.sub(r"::+|^:|:$", lambda colons: "：" * len(colons[0]), title)
    return f"Buddy::{flat}{library.mark(card.ref.document_id, card.ref.title)}"


def _tags(card: Card) -> str:
    return f"buddy::{card.kind}"


def _front(card: Card) -> str:
    """The title is on the back, since it may be the very term that is asked for."""
    choices = "".join(f"<li>{_text(each)}</li>" for each in card.choices)
    listed = f'<ol style="display: inline-block; text-align: left">{choices}</ol>'
    return _paragraphs(card.question, card.text) + (listed if choices else "")


def _back(card: Card, library: Library) -> str:
    quote = card.source.quote if card.source and card.source.quote != card.answer else ""
    place = _text(f"{card.ref.title}, {card.ref.place}")
    link = f'<a href="{html.escape(library.url(card.ref))}">{place}</a>'
    return f"{_paragraphs(card.answer, quote)}<p><small>{link}</small></p>"


def _paragraphs(*texts: str) -> str:
    return "".join(f"<p>{_text(each)}</p>" for each in texts if each)


def _text(text: str) -> str:
    return html.escape(_CONTROL.sub(" ", "\n".join(text.splitlines()))).translate(_INERT)
