"""Measures mind maps in process: their shape, the fitting of long texts, and the repair of refs."""

import argparse
import random
import re
import time
from pathlib import Path

from buddy_extract.concepts.mapping import map_concepts
from buddy_ingest.parsing.readers import read
from buddy_mindmap.exports import export
from buddy_mindmap.making import map_by_rules
from buddy_mindmap.parts import body_of
from buddy_mindmap.rules.drawing import draw
from buddy_mindmap.source import Source
from buddy_mindmap.topics import label_key
from buddy_mindmap.written.citations import Claim
from buddy_mindmap.written.fitting import fitted
from buddy_mindmap.written.grounding import ground
from buddy_mindmap.written.outline import Entry

KINDS = {".pdf": "pdf", ".srt": "transcript"}
TENTHS = 10
# About what is left for the document in a context of 4,096 tokens.
SMALL_ROOM = 2400
HEADINGS = (
    "Document",
    "Core points",
    "Levels",
    "Nodes",
    "Duplicates",
    "Bad refs",
    "Tenths with a ref",
    "Seconds",
    "Tenths in the prompt",
    "Refs repaired",
    "Foreign lines dropped",
)


def tenths(pages, book):
    count = min(TENTHS, len(book.pages))
    return f"{len({(page - 1) * count // len(book.pages) for page in pages})}/{count}"


def shape(mind_map, book):
    nodes = mind_map.nodes
    pages = [[ref.page for ref in node.source_refs] for node in nodes[1:]]
    return [
        sum(node.depth == 1 for node in nodes),
        1 + max(node.depth for node in nodes),
        len(nodes),
        len(nodes) - len({label_key(node.label) for node in nodes}),
        sum(not each or not all(1 <= page <= len(book.pages) for page in each) for each in pages),
        tenths([page for each in pages for page in each], book),
    ]


def prompt_tenths(source, concepts):
    text, _ = fitted(source, body_of(source), concepts, SMALL_ROOM)
    pages = [int(page) for page in re.findall(r"\[PAGE:(\d+)\]", text)]
    for time_marked in re.findall(r"\[TIME:([\d:]+)\]", text):
        second = sum(int(n) * 60**i for i, n in enumerate(reversed(time_marked.split(":"))))
        pages.append(sum(int(page.spoken()[0]) <= second for page in source.book.pages))
    return tenths(pages, source.book)


def quoted_details(source, concepts):
    """Give the leaves of the rules' map that are long enough to belong to one place."""
    topics = (topic for _, topic in draw(source, concepts).walk())
    return [each for each in topics if not each.children and len(label_key(each.label).split()) > 5]


def grounded(entries, source):
    """Give the page that each line is tied to, or None if it is dropped."""
    outline = Entry("", children=[Entry("One core point", children=entries)])
    found = ground(outline, source, body_of(source), translated=False).root
    pages = {topic.label: topic.spot.page for depth, topic in found.walk() if depth}
    return [pages.get(entry.label) for entry in entries]


def repaired(details, source, dice):
    entries = []
    for topic in details:
        wrong = dice.choice([p.number for p in source.book.pages if p.number != topic.spot.page])
        entries.append(Entry(topic.label, Claim("page", wrong, wrong)))
    pages = grounded(entries, source)
    return f"{sum(p == t.spot.page for p, t in zip(pages, details, strict=True))}/{len(details)}"


def dropped(foreign, source, dice):
    pages = [dice.randint(1, len(source.book.pages)) for _ in foreign]
    entries = [Entry(t.label, Claim("page", p, p)) for t, p in zip(foreign, pages, strict=True)]
    return f"{grounded(entries, source).count(None)}/{len(entries)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of PDFs and transcripts")
    parser.add_argument("--verbose", action="store_true", help="print each map")
    options = parser.parse_args()
    dice, read_in = random.Random(0), {}
    for path in sorted(options.data.iterdir(), key=lambda path: (path.suffix, path.name)):
        if kind := KINDS.get(path.suffix):
            book = read(path, path.name, kind)
            source, concepts = Source(book), map_concepts(book)
            read_in[path.stem] = source, concepts, quoted_details(source, concepts)

    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for name, (source, concepts, details) in read_in.items():
        started = time.process_time()
        mind_map = map_by_rules(name, Source(source.book), concepts)
        seconds = f"{time.process_time() - started:.1f}"
        foreign = [
            topic
            for other, _, theirs in read_in.values()
            if other is not source and other.language == source.language
            for topic in theirs
        ]
        row = [name, *shape(mind_map, source.book), seconds, prompt_tenths(source, concepts)]
        row += [repaired(details, source, dice), dropped(foreign, source, dice)]
        print(f"| {' | '.join(map(str, row))} |")
        if options.verbose:
            print(export(mind_map, "markdown"))


if __name__ == "__main__":
    main()
