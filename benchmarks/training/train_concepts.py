"""Learn the weights that rank concepts, from books whose authors indexed them.

Usage: train_concepts.py DATA_FOLDER [--held-out FOLDER] [--write FILE]

DATA_FOLDER holds NAME.pdf and NAME.gold.json for each book, and the scorer `score_concepts.py`.
Each book is scored with weights learnt from the others, as it is and with its emphasis removed.
"""

import argparse
import importlib
import json
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from types import ModuleType
from typing import Any

import numpy as np

from buddy_extract.concepts.candidates import survey
from buddy_extract.concepts.mapping import map_concepts
from buddy_extract.concepts.model import Logistic, Weights
from buddy_extract.concepts.parts import Part, passages
from buddy_extract.concepts.profiles import Features, profile_all
from buddy_extract.concepts.salience import page_features
from buddy_extract.concepts.selection import eligible
from buddy_ingest.parsing.readers import read
from buddy_shared.contracts.books import Book

# Three books are few, so the weights are held well back from fitting any one of them.
PENALTY = 3.0
NEWTON_STEPS = 12
EXCERPT_PAGES = 6

Example = tuple[Features, bool]


@dataclass
class Labelled:
    """A book, its index, and what the two teach."""

    name: str
    book: Book
    gold: dict[str, Any]
    terms: list[Example]
    pages: list[Example]


def without_emphasis(book: Book) -> Book:
    pages = [page.model_copy(update={"emphasis": []}) for page in book.pages]
    return book.model_copy(update={"pages": pages})


def without_glossary(book: Book) -> Book:
    entries = {(p.page.number, p.block.start) for p in passages(book) if p.part is Part.GLOSSARY}
    pages = []
    for page in book.pages:
        blocks = [block for block in page.blocks if (page.number, block.start) not in entries]
        pages.append(page.model_copy(update={"blocks": blocks}))
    return book.model_copy(update={"pages": pages})


def variants(book: Book) -> Iterator[Book]:
    """Yield the book, and what is left of it with no fonts, no glossary and only a few pages."""
    bare = without_glossary(book)
    plain = without_emphasis(bare)
    yield from (book, bare, plain)
    for index, start in enumerate(range(0, len(book.pages), EXCERPT_PAGES)):
        source = plain if index % 2 else bare
        yield source.model_copy(update={"pages": source.pages[start : start + EXCERPT_PAGES]})


def label(name: str, book: Book, gold: dict[str, Any], scorer: ModuleType) -> Labelled:
    """Label each phrase, and each page that uses it, by the author's index."""
    listed: dict[str, set[int]] = {}
    for entry in [*gold["index"], *gold["glossary"]]:
        for form in scorer.forms(entry):
            listed.setdefault(form, set()).update(gold["index"].get(entry, []))
    labelled = Labelled(name, book, gold, [], [])
    for variant in variants(book):
        for profile in eligible(profile_all(survey(variant))):
            names = [scorer.normalise(key) for key in profile.candidate.names]
            labelled.terms.append((profile.features, any(key in listed for key in names)))
            pages = {page for key in names for page in listed.get(key, ())}
            if pages and len(variant.pages) > EXCERPT_PAGES:
                rows = page_features(profile.candidate, profile.introduction)
                labelled.pages += [(row, page in pages) for page, row in rows]
    return labelled


def fit(books: Iterable[list[Example]]) -> Logistic:
    """Fit a ridge logistic regression by Newton's method, with each book counting equally."""
    groups = list(books)
    names = list(groups[0][0][0])
    rows = [example for group in groups for example in group]
    x = np.array([[1.0, *(features[name] for name in names)] for features, _ in rows])
    y = np.array([wanted for _, wanted in rows], dtype=float)
    share = np.concatenate([np.full(len(g), len(rows) / len(groups) / len(g)) for g in groups])
    ridge = np.diag([0.0] + [PENALTY] * len(names))
    weights = np.zeros(len(names) + 1)
    for _ in range(NEWTON_STEPS):
        p = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (share * (p - y)) + ridge @ weights
        weights -= np.linalg.solve((x.T * (share * p * (1 - p))) @ x + ridge, slope)
    bias, *rest = weights.round(3).tolist()
    return Logistic(bias=bias, weights=dict(zip(names, rest, strict=True)))


def train(books: list[Labelled], path: Path) -> Path:
    weights = Weights(term=fit(b.terms for b in books), page=fit(b.pages for b in books))
    path.write_text(weights.model_dump_json(indent=2) + "\n", "utf-8")
    return path


def ranked_names(book: Book, weights: Path) -> dict[str, list[str]]:
    found = map_concepts(book, weights)
    names = {term.key: term.name for term in found.terms}
    ranked: dict[str, list[str]] = {}
    for mention in sorted(found.mentions, key=lambda mention: -mention.weight):
        ranked.setdefault(str(mention.page), []).append(names[mention.key])
    return ranked


def report(books: list[Labelled], folder: Path, scorer: ModuleType) -> None:
    """Print precision@5 and recall@10 of each book, with weights from the others."""
    print(f"{'book':20}{'P@5':>7}{'R@10':>7}{'P@5':>9}{'R@10':>7}  (right: no emphasis)")
    table = {}
    for held in books:
        others = [each for each in books if each is not held]
        weights = train(others, folder / f"without-{held.name}.json")
        readings = (held.book, without_emphasis(held.book))
        scores = [scorer.score(held.gold, ranked_names(book, weights)) for book in readings]
        table[held.name] = [each[key] for each in scores for key in ("precision@5", "recall@10")]
    table["mean"] = [fmean(column) for column in zip(*table.values(), strict=True)]
    for name, row in table.items():
        print("{:20}{:7.3f}{:7.3f}{:9.3f}{:7.3f}".format(name, *row))


def load(data: Path, scorer: ModuleType) -> list[Labelled]:
    books = []
    for path in sorted(data.glob("*.gold.json")):
        name, gold = path.name.removesuffix(".gold.json"), json.loads(path.read_text("utf-8"))
        if gold.get("index"):
            pdf = data / f"{name}.pdf"
            books.append(label(name, read(pdf, pdf.name, "pdf"), gold, scorer))
    return books


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn and score the weights that rank concepts.")
    parser.add_argument("data", type=Path, help="the folder of books, indexes and the scorer")
    parser.add_argument("--held-out", type=Path, help="keep each without-NAME.json in this folder")
    parser.add_argument("--write", type=Path, help="write weights learnt from all the books here")
    arguments = parser.parse_args()
    if not (arguments.data / "score_concepts.py").is_file():
        parser.error(f"{arguments.data} has no score_concepts.py")
    sys.path.insert(0, str(arguments.data))
    scorer = importlib.import_module("score_concepts")
    books = load(arguments.data, scorer)
    if len(books) < 2:
        parser.error(f"{arguments.data} must hold at least two indexed books")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.held_out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        report(books, folder, scorer)
    if arguments.write:
        train(books, arguments.write)


if __name__ == "__main__":
    main()
