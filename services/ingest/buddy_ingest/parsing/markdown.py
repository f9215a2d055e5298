"""Read Markdown as paragraphs: the markup leaves the text, and stays as kinds and emphasis."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from buddy_ingest.parsing.characters import line_joint
from buddy_ingest.parsing.inline import InlineText
from buddy_ingest.parsing.limits import too_deep
from buddy_ingest.parsing.paragraphs import Paragraph
from buddy_shared.contracts.books import BlockKind, Emphasis, Style

_STYLES: dict[str, Style] = {
    "strong": "bold", "b": "bold", "em": "italic", "i": "italic", "dfn": "italic",
    "code": "code", "kbd": "code", "tt": "code",
}  # fmt: skip
_BREAKING_TAGS = (
    "blockquote|br|center|dd|details|div|dl|dt|figcaption|figure|h[1-6]|hr|li|ol|p|pre|section"
    "|summary|table|tbody|td|th|thead|tr|ul"
)
_QUIET_TAGS = "a|abbr|cite|del|font|iframe|img|ins|mark|picture|s|small|source|span|sub|sup|u|video"
# Anything else in angle brackets is the author's text, as in List<String>.
_TAG = re.compile(
    rf"<(?P<closes>/?)(?:(?P<breaks>{_BREAKING_TAGS})|(?P<style>{'|'.join(_STYLES)})|{_QUIET_TAGS})"
    r"(?:\s[^<>]*)?/?>|<!--(?:(?!<!--).)*?-->|"
    r"<(?P<hidden>script|style)\b(?:(?!<(?P=hidden)\b).)*?</(?P=hidden)>",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_HTML_HEADING = re.compile(r"(?is)\s*<h([1-6])\b(?:(?!</h).)*</h\1>\s*")
# Common extensions that CommonMark would leave in the text.
_LEADING_MARK = re.compile(r"^(?:\[[ xX]\] |\[![A-Za-z]+\]|\[\^[\w-]+\]:)")
_NOTE_OR_ANCHOR = re.compile(r"(?<=\S)\[\^\w+\]| \{#[\w:-]+\}$")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]+\|)?([^\W\d][^\[\]|]*)\]\]")
# The parser silently drops what is nested deeper. Each level of a list counts twice.
_DEEPEST = 100


def read_markdown(text: str) -> list[Paragraph]:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    if any(_depth(each) >= _DEEPEST for each in (tokens, *(t.children or [] for t in tokens))):
        raise too_deep(_DEEPEST // 2 - 1)
    paragraphs = _blocks(SyntaxTreeNode(tokens), "prose")
    return [paragraph for paragraph in paragraphs if paragraph.text.strip()]


def _depth(tokens: Sequence[Token]) -> int:
    return max(accumulate(token.nesting for token in tokens), default=0)


def _blocks(parent: SyntaxTreeNode, kind: BlockKind) -> Iterator[Paragraph]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Paragraph("heading", _inline(node, kind).text, level=int(node.tag[1]))
            case "paragraph":
                yield _paragraph(node, kind)
            case "fence" | "code_block":
                code = "\n".join(line.rstrip() for line in node.content.split("\n"))
                code = re.sub(r"\n{2,}", "\n", code).strip("\n")
                yield Paragraph("other" if node.info in ("math", "mermaid") else "code", code)
            case "table":
                rows = (row for part in node.children for row in part.children)
                cells = ([_inline(cell, kind).text for cell in row.children] for row in rows)
                yield Paragraph("other", "\n".join(" | ".join(row) for row in cells))
            case "html_block":
                yield _html_block(node.content, kind)
            case "ordered_list":
                # As on a rendered page, only the first number is the author's.
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    yield from _numbered(number, item)
            case _:
                yield from _blocks(node, "item" if node.type == "list_item" else kind)


def _numbered(number: int, item: SyntaxTreeNode) -> list[Paragraph]:
    """Put the number before an item's text, or by itself if the item opens with no text."""
    mark, paragraphs = f"{number}. ", list(_blocks(item, "item"))
    if not paragraphs:
        return []
    first, *rest = paragraphs
    if first.kind == "heading":
        return [replace(first, text=mark + first.text), *rest]
    if first.kind != "item" or item.children[0].type.endswith("_list"):
        return [Paragraph("item", mark.rstrip()), *paragraphs]
    moved = [
        Emphasis(style=span.style, start=span.start + len(mark), end=span.end + len(mark))
        for span in first.emphasis
    ]
    return [Paragraph("item", (mark + first.text).rstrip(), moved), *rest]


def _paragraph(node: SyntaxTreeNode, kind: BlockKind) -> Paragraph:
    inline = node.children[0]
    if inline.content.startswith("$$") and inline.content.endswith("$$"):
        return Paragraph("other", inline.content.strip("$ \n"))
    if [child.type for child in inline.children] == ["image"]:
        return _inline(inline.children[0], "caption")
    return _inline(node, kind)


def _inline(node: SyntaxTreeNode, kind: BlockKind) -> Paragraph:
    text = InlineText()
    for token in node.to_tokens():
        _write(token.children or [], text)
    return text.paragraph(kind)


def _write(tokens: Sequence[Token], text: InlineText) -> None:
    for index, token in enumerate(tokens):
        if token.type == "text":
            content = token.content if index else _LEADING_MARK.sub("", token.content)
            text.write(_WIKI_LINK.sub(r"\1", _NOTE_OR_ANCHOR.sub("", content)))
        elif token.type == "code_inline":
            text.write_styled(token.content, "code")
        elif token.type == "html_inline":
            _write_html(token.content, text)
        elif token.type in ("softbreak", "hardbreak"):
            following = next(
                (each.content for each in tokens[index : index + 5] if each.content), " "
            )
            text.write(line_joint(text.ending, following))
        elif style := _STYLES.get(token.tag):
            (text.begin if token.nesting > 0 else text.end)(style)


def _html_block(source: str, kind: BlockKind) -> Paragraph:
    text = InlineText()
    _write_html(source, text)
    if heading := _HTML_HEADING.fullmatch(source):
        return text.paragraph("heading", int(heading[1]))
    return text.paragraph("other" if "<table" in source.lower() else kind)


def _write_html(source: str, text: InlineText) -> None:
    position = 0
    for tag in _TAG.finditer(source):
        text.write(html.unescape(source[position : tag.start()]))
        position = tag.end()
        if tag["style"]:
            (text.end if tag["closes"] else text.begin)(_STYLES[tag["style"].lower()])
        elif tag["breaks"]:
            text.write(" ")
    text.write(html.unescape(source[position:]))
