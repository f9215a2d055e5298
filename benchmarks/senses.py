"""How well a name that two documents share is judged to be one concept or two.

Usage: python -m benchmarks.senses DATA

This runs in process, on four kinds of pair. All labels are a model's.
- Books: every name that a book shares with another, or with a short text,
  labelled in labels/senses.tsv.
- Lectures: the same for DATA's English subtitles, read as plain text.
  No threshold was set on these.
- Halves: a book's two halves, read as separate documents. A shared name counts as one concept.
- Prose: the short texts in prose/, named SUBJECT-N.md. A name is one concept within a subject.
"""

import csv
from collections import Counter
from itertools import combinations, groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import INDEXED_BOOKS, LABELS, arguments
from buddy_extract.concepts.mapping import map_concepts
from buddy_graph.senses import likeness, same_sense
from buddy_ingest.parsing.readers import read

PROSE = Path(__file__).with_name("prose")
SAMPLE = Path(__file__).parents[1] / "cli/buddy_cli/sample/how-sound-becomes-music.md"


def load(path):
    return read(path, path.name, "pdf" if path.suffix == ".pdf" else "markdown")


def load_lecture(path):
    lines = path.read_text("utf-8-sig").splitlines()
    spoken = (line for line in lines if line and not line.isdigit() and "-->" not in line)
    with TemporaryDirectory() as scratch:
        text = Path(scratch, f"{path.stem}.txt")
        # Automatic subtitles repeat each line as they scroll.
        text.write_text("\n".join(line for line, _ in groupby(spoken)), "utf-8")
        return read(text, text.name, "text")


def terms(book):
    return map_concepts(book).terms


def shared(first, second):
    named = {name: term for term in second for name in (term.key, *term.aliases)}
    for term in first:
        if other := next((named[n] for n in (term.key, *term.aliases) if n in named), None):
            yield term, other


def across_documents(found, wanted):
    """Yield the labelled pairs. Those that a teacher could call either way are "either"."""
    with (LABELS / "senses.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        labels = {(row["first"], row["second"], row["key"]): row["sense"] for row in rows}
    for first, second in combinations(sorted(found), 2):
        if not wanted({first, second}):
            continue
        for a, b in shared(found[first], found[second]):
            yield f"{first}, {second}", a, b, labels.get((first, second, a.key), "unlabelled")


def across_halves(books):
    for name in INDEXED_BOOKS:
        book = books[name]
        middle = len(book.pages) // 2
        halves = (book.pages[:middle], book.pages[middle:])
        for a, b in shared(*(terms(book.model_copy(update={"pages": each})) for each in halves)):
            yield name, a, b, "same"


def across_prose():
    found = {path.stem: terms(load(path)) for path in sorted(PROSE.glob("*.md"))}
    for first, second in combinations(found, 2):
        sense = "same" if first.split("-")[0] == second.split("-")[0] else "different"
        for a, b in shared(found[first], found[second]):
            yield f"{first}, {second}", a, b, sense


def report(title, pairs, verbose):
    seen, linked = Counter(), Counter()
    for where, a, b, sense in pairs:
        verdict = same_sense(a, b)
        seen[sense] += 1
        linked[sense] += verdict
        if verbose and sense != ("same" if verdict else "different"):
            print(f"  {where}: {a.key} is {sense}; linked: {verdict} ({likeness(a, b):.2f})")
    counts = (f"{linked[sense]} of {seen[sense]} {sense}" for sense in sorted(seen, reverse=True))
    print(f"{title}: linked {', '.join(counts)}")


def main():
    options = arguments(__doc__.splitlines()[0])
    paths = [options.data / f"{name}.pdf" for name in (*INDEXED_BOOKS, "two-column-paper")]
    paths += [SAMPLE, *sorted(PROSE.glob("*.md"))]
    books = {path.stem: load(path) for path in paths}
    lectures = {path.stem: load_lecture(path) for path in options.data.glob("*.en.srt")}
    found = {name: terms(book) for name, book in (books | lectures).items()}
    short = {path.stem for path in PROSE.glob("*.md")}
    with_books = across_documents(found, lambda pair: pair <= books.keys() and pair - short)
    report("books", with_books, options.verbose)
    with_lectures = across_documents(found, lambda pair: pair & lectures.keys())
    report("lectures", with_lectures, options.verbose)
    report("halves", across_halves(books), options.verbose)
    report("prose", across_prose(), options.verbose)


if __name__ == "__main__":
    main()
