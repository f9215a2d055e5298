"""The manual's pages, parsed as GitHub shows them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).resolve().parents[2]
PATHS = [
    path.relative_to(ROOT).as_posix()
    for pattern in ("README.md", "docs/*.md", "services/*/README.md")
    for path in sorted(ROOT.glob(pattern))
]
NOT_RUN = "Not run by the tests:"


@dataclass(frozen=True)
class Block:
    """A fenced block. The word after its language, if there is one, is the name of its `file`."""

    language: str
    file: str
    text: str
    excused: bool


class Page:
    def __init__(self, text):
        self.text = text
        self._tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(text))

    @property
    def anchors(self):
        titles = (words(each).lower() for each in nodes(self._tree, "heading"))
        return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}

    @property
    def links(self):
        tags = " ".join(each.content for each in nodes(self._tree, "html_block", "html_inline"))
        return [
            *(each.attrs["href"] for each in nodes(self._tree, "link")),
            *(each.attrs["src"] for each in nodes(self._tree, "image")),
            *re.findall(r'(?:src|href)="([^"]*)"', tags),
        ]

    @property
    def blocks(self):
        found = []
        for fence, after in pairwise([*self._tree.walk(), None]):
            if fence.type == "fence":
                language, _, file = fence.info.partition(" ")
                excused = after is not None and words(after).startswith(NOT_RUN)
                found.append(Block(language, file, fence.content, excused))
        return found

    @property
    def code(self):
        """Each span of code, and each line of a block."""
        lines = (line for block in self.blocks for line in block.text.splitlines())
        return [*spans(self._tree), *lines]

    @property
    def items(self):
        return nodes(self._tree, "list_item")

    def rows(self, heading):
        """Give the cells of each row, in the tables whose first column has this heading."""
        tables = [table.children for table in nodes(self._tree, "table")]
        return [
            row.children
            for head, body in tables
            if words(nodes(head, "th")[0]) == heading
            for row in body.children
        ]


@cache
def page(path):
    return Page((ROOT / path).read_text(encoding="utf-8"))


def nodes(parent, *types):
    return [each for each in parent.walk() if each.type in types]


def words(node):
    parts = nodes(node, "text", "code_inline", "softbreak")
    return "".join(" " if each.type == "softbreak" else each.content for each in parts)


def spans(node):
    return [each.content for each in nodes(node, "code_inline")]
