"""How many recall cards are answerable and fair, and how many concepts have one.

Usage: python -m benchmarks.cards DATA [--verbose]

Draws 50 cards from each indexed book, and scores them by labels/cards.tsv, which a model wrote.
The rules were made on a third of each book's concepts, and the draw is from the others.
They were revised on the faults in seed 1's draw, which shares concepts with this one.
A label holds for one wording: a card that has changed counts as unread, and as not fair.
`--verbose` prints the cards drawn, each with the start of its row of labels.
"""

import csv
import time
from collections import Counter
from hashlib import sha256
from zlib import crc32

from benchmarks.harness import INDEXED_BOOKS, LABELS, arguments, open_book, running
from buddy_chat.review.cards.making import cards_of
from buddy_shared.contracts.graph import Graph

SEED = 2
DRAWN = 50


def digest(*parts):
    return sha256(repr(parts).encode()).hexdigest()[:8]


def key_of(card):
    return card.concept_id.partition(":")[2]


def identity(book, card):
    wording = digest(card.question, card.text, card.choices, card.answer)
    return book, key_of(card), card.kind, wording


def drawn(cards):
    """Order cards by a hash of each, so that a change to a few leaves the rest of the draw."""
    held_out = [card for card in cards if crc32(key_of(card).encode()) % 3]
    return sorted(held_out, key=lambda card: digest(SEED, key_of(card), card.kind))[:DRAWN]


def read_labels():
    with (LABELS / "cards.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(r["book"], r["concept"], r["kind"], r["wording"]): r["verdict"] for r in rows}


def report(book, graph, labels, verbose):
    start = time.process_time()
    cards = [card for concept in graph.concepts for card in cards_of(concept, graph)]
    seconds = time.process_time() - start
    sample = drawn(cards)
    verdicts = [labels.get(identity(book, card), "unread") for card in sample]
    if verbose:
        for card, verdict in zip(sample, verdicts, strict=True):
            front = " ".join([card.question, card.text, " / ".join(card.choices)]).strip()
            print(f"  {front}\n    -> {card.answer}  [{' '.join(identity(book, card))} {verdict}]")
    kinds = Counter(card.kind for card in cards)
    print(
        f"{book}: {verdicts.count('fair')} of {len(sample)} fair, {verdicts.count('unread')} "
        f"unread, from {len({card.concept_id for card in sample})} concepts\n"
        f"  {len(graph.concepts)} concepts, {sum(bool(c.definition) for c in graph.concepts)} "
        f"with a definition, {len({card.concept_id for card in cards})} with cards: "
        f"{', '.join(f'{count} {kind}' for kind, count in sorted(kinds.items()))}; "
        f"all made in {seconds:.2f} s"
    )


def main():
    options = arguments(__doc__.splitlines()[0])
    labels = read_labels()
    with running(options) as buddy:
        for book in INDEXED_BOOKS:
            document = open_book(buddy, options.data, book)
            graph = Graph(**buddy.get(f"/api/documents/{document['id']}/graph"))
            report(book, graph, labels, options.verbose)


if __name__ == "__main__":
    main()
