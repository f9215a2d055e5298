import json
import random
import string
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import web
from buddy_mindmap.exports import export
from buddy_mindmap.topics import Spot, Topic, clean, flatten
from buddy_shared.contracts.mindmap import MindMap
from node import with_node
from tests.support.books import book_of

MERMAID = Path(__file__).with_name("mermaid")

HOSTILE = [
    'He said "stop"',
    "f(x) = [a] {b} ((c)) ))d(( )e(",
    "`code` and **bold** and __init__ and ~~gone~~",
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    "%% a comment",
    '%%{init: {"theme": "dark"}}%%',
    "::icon(fa fa-book) fa:fa-car",
    ":::urgent large",
    "style a fill:#f00;",
    "classDef b color:#0f0;",
    "&amp; &#60; #quot; #35; ﬂ°°60¶ß",
    "$$x^2$$",
    "a line\nand another\r\n\x00\x1b[31m\u2028\ufffe",
    "back\\slash\\n\\",
    "mindmap",
    "---",
    "- item",
    "1. first",
    "# heading #",
    "[link](javascript:alert(1)) ![x](y)",
    "]]> <!-- a | b",
    "硬链接（“hard link”）：🙂",
]


def noise(count):
    dice = random.Random(4)
    return ["x" + "".join(dice.choices(string.punctuation + " a1", k=12)) for _ in range(count)]


def map_of(label):
    """The label stands at every depth, and is the label of the page too."""
    book = book_of("Text.")
    book = book.model_copy(update={"pages": [book.pages[0].model_copy(update={"label": label})]})
    topic = Topic(clean(label), Spot(1))
    for _ in range(3):
        topic = Topic(clean(label), Spot(1), [topic])
    nodes, edges = flatten(topic, "doc", book)
    return MindMap(method="rules", language="en", nodes=nodes, edges=edges)


@pytest.fixture(scope="module")
def mermaid():
    web.install(MERMAID)

    def parse(diagrams):
        given = json.dumps(diagrams).encode()
        options = {"cwd": MERMAID, "env": with_node(), "input": given, "capture_output": True}
        run = subprocess.run(["node", "parse.js"], **options)
        assert run.returncode == 0, run.stderr.decode()
        return json.loads(run.stdout)

    return parse


def test_mermaids_own_parser_takes_every_label_and_it_is_drawn_as_text(mermaid):
    labels = HOSTILE + noise(200)
    unescaped = 'mindmap\n  n0(("He said "stop" (twice)"))\n'
    refused, *results = mermaid([unescaped, *(export(map_of(each), "mermaid") for each in labels)])
    assert "error" in refused
    for label, result in zip(labels, results, strict=True):
        assert result.get("warnings") == [], (label, result)
        texts = ElementTree.fromstring(result["svg"]).iterfind(".//{*}text")
        placed = f"{clean(label)} ({clean(f'p. {label}')})"
        # Long labels are wrapped, which moves their spaces.
        drawn = ["".join(text.itertext()).replace(" ", "") for text in texts]
        assert drawn == [each.replace(" ", "") for each in (clean(label), placed, placed, placed)]


def test_markdown_shows_every_label_as_text():
    parser = MarkdownIt("commonmark").enable("strikethrough")
    for label in HOSTILE + noise(200):
        tokens = parser.parse(export(map_of(label), "markdown"))
        inline = [token.children for token in tokens if token.type == "inline"]
        assert {part.type for parts in inline for part in parts} == {"text"}
        placed = f"{clean(label)} [{clean(f'p. {label}')}]"
        shown = ["".join(part.content for part in parts) for parts in inline]
        assert shown == [clean(label), placed, placed, placed]


def test_opml_nests_every_label_as_text():
    for label in HOSTILE:
        opml = ElementTree.fromstring(export(map_of(label), "opml").encode())
        assert opml.findtext("head/title") == clean(label)
        assert opml.find("body/outline/outline/outline/outline").get("text") == clean(label)
