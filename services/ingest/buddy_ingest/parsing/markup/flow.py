"""Turn an HTML tree into paragraphs, in the order that a browser shows them."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from buddy_ingest.parsing.characters import word_count
from buddy_ingest.parsing.markup import roles
from buddy_ingest.parsing.markup.draft import PLAIN, Draft, Styles, spanned, superscript
from buddy_ingest.parsing.markup.formulas import from_mathml
from buddy_ingest.parsing.markup.styles import StyleSheet, restyled
from buddy_ingest.parsing.markup.trees import Element, name_of, text_of
from buddy_ingest.parsing.numerals import numeral, whole_number
from buddy_ingest.parsing.paging import PAGE_CHARACTERS
from buddy_ingest.parsing.paragraphs import Paragraph
from buddy_shared.contracts.books import BlockKind

# A paragraph that is all links is a line of a menu or a table of contents.
_MOSTLY_LINKS = 0.8
# Or a few tags could ask for millions of empty cells.
_MOST_COLUMNS = 50


class Flowed(NamedTuple):
    """`anchors` gives the index of the paragraph at which each id stands."""

    paragraphs: list[Paragraph]
    anchors: dict[str, int]


class _Setting(NamedTuple):
    """What an element passes on to all that is inside it."""

    kind: BlockKind = "prose"
    level: int = 0
    styles: Styles = PLAIN
    is_link: bool = False
    is_raised: bool = False


def flow(root: Element, sheet: StyleSheet, left_out: Collection[Element] = ()) -> Flowed:
    return _Flow(sheet, left_out).run(root)


class _Flow:
    def __init__(self, sheet: StyleSheet, left_out: Collection[Element]) -> None:
        self._sheet, self._left_out = sheet, left_out
        self._draft = Draft()
        self._anchors: dict[str, int] = {}
        self._marks: dict[Element, str] = {}
        self._words = self._linked_words = 0.0
        self._links = Paragraph("other", "")
        self._picture = ""
        self._follows_break = False
        # Pages nest deeper than Python can call, so what is left to do is kept on a stack.
        self._steps: list[Callable[[], None]] = []

    def run(self, root: Element) -> Flowed:
        self._enter(root, _Setting())
        while self._steps:
            self._steps.pop()()
        self._end(_Setting())
        return Flowed(self._draft.paragraphs, self._anchors)

    def _enter(self, element: Element, outer: _Setting) -> None:
        tag, names, declared = name_of(element), roles.names_of(element), self._sheet.of(element)
        is_block = tag in roles.BLOCKS
        if is_block:
            self._break(outer)
        if anchor := element.get("id") or element.get("name"):
            self._anchors.setdefault(anchor, len(self._draft.paragraphs))
        if tag == "script" and element.get("type", "").startswith("math/tex"):
            self._formula(text_of(element), outer, is_displayed="display" in element.attrib["type"])
        if element in self._left_out or roles.is_unshown(element, names, declared):
            return
        if self._is_set_whole(element, tag, outer):
            return
        is_raised = tag == "sup" or declared.get("vertical-align") == "super"
        inner = _Setting(
            kind=roles.kind_of(element, names, outer.kind) if is_block else outer.kind,
            level=outer.level or roles.heading_level(element),
            styles=restyled(outer.styles, tag, declared),
            is_link=outer.is_link or (tag == "a" and "href" in element.attrib),
            is_raised=outer.is_raised or is_raised,
        )
        self._number(element)
        if is_block:
            self._steps.append(partial(self._leave, tag, inner, outer))
        if tag == "q":
            self._write("“", inner)
            self._steps.append(partial(self._write, "”", inner))
        self._go_on(element.text, next(iter(element), None), inner)

    def _go_on(self, text: str | None, element: Element | None, setting: _Setting) -> None:
        """Write some text, and then see to the element after it and to all that follows that."""
        self._write(text or "", setting)
        if element is not None:
            self._steps.append(partial(self._go_on, element.tail, element.getnext(), setting))
            self._steps.append(partial(self._enter, element, setting))

    def _leave(self, tag: str, inner: _Setting, outer: _Setting) -> None:
        if inner.kind == outer.kind:
            self._break(inner)
        else:
            self._end(inner)
        if tag == "li":
            self._draft.mark = ""

    def _is_set_whole(self, element: Element, tag: str, setting: _Setting) -> bool:
        """Deal with an element whose children do not simply follow one another."""
        if tag == "br":
            self._line_break(setting)
        elif tag == "math":
            is_displayed = element.get("display") == "block"
            self._formula(from_mathml(element), setting, is_displayed=is_displayed)
        elif tag == "span" and {"math", "display"} <= roles.names_of(element) and not len(element):
            self._formula(text_of(element).strip("$ \n"), setting, is_displayed=True)
        elif tag == "img" and "math" in element.get("class", ""):
            self._write(element.get("alt", ""), setting)
        elif tag == "img" and not setting.is_link:
            self._picture = roles.description(element)
        elif tag == "input" and element.get("type") == "checkbox" and setting.kind == "item":
            self._write("☒ " if "checked" in element.attrib else "☐ ", setting)
        elif tag == "table" and (rows := roles.rows_of(element)):
            self._table(element, rows)
        else:
            return False
        return True

    def _write(self, text: str, setting: _Setting) -> None:
        if setting.kind == "code":
            self._draft.write(text, frozenset({"code"}))
            return
        self._draft.write(superscript(text) if setting.is_raised else text, setting.styles)
        if text.strip():
            self._follows_break = False
            words = word_count(text)
            self._words += words
            self._linked_words += words * setting.is_link

    def _break(self, setting: _Setting) -> None:
        """At the edge of a block. Code and headings may be made of several."""
        if setting.kind in ("code", "heading"):
            self._write("\n", setting)
        else:
            self._end(setting)

    def _line_break(self, setting: _Setting) -> None:
        """Older pages and verse have no other end to a paragraph."""
        if self._follows_break or self._draft.ends_sentence or self._is_all_links:
            self._break(setting)
        else:
            self._write("\n", setting)
        self._follows_break = True

    @property
    def _is_all_links(self) -> bool:
        return self._linked_words > _MOSTLY_LINKS * self._words

    def _end(self, setting: _Setting) -> None:
        draft, kind = self._draft, setting.kind
        if self._picture and not draft.has_words:
            # A chapter's title may be a picture.
            draft.write(self._picture)
            kind = kind if kind == "heading" else "caption"
        is_links = kind in ("prose", "item") and self._is_all_links
        count = len(draft.paragraphs)
        draft.end("other" if is_links else kind, setting.level)
        if len(draft.paragraphs) > count:
            if is_links:
                self._list_link()
            elif kind == "caption" and not any(map(str.isalnum, draft.paragraphs[-1].text)):
                draft.paragraphs.pop()  # The brackets of a note's number.
        self._words = self._linked_words = 0
        self._picture = ""

    def _list_link(self) -> None:
        """Make one block of a run of links."""
        paragraphs = self._draft.paragraphs
        link = paragraphs.pop().text
        if paragraphs and paragraphs[-1] is self._links and len(self._links.text) < PAGE_CHARACTERS:
            self._links.text += f"\n{link}"
        else:
            self._links = Paragraph("other", link)
            paragraphs.append(self._links)

    def _formula(self, text: str, setting: _Setting, *, is_displayed: bool) -> None:
        if is_displayed and setting.kind != "heading":
            self._end(setting)
            self._draft.add_lines("other", [" ".join(text.split())])
        else:
            self._write(text, setting._replace(styles=PLAIN, is_raised=False))

    def _number(self, element: Element) -> None:
        if element.tag == "li":
            self._draft.mark = self._marks.pop(element, "")
        elif element.tag == "ol":
            items, step = element.findall("li"), -1 if "reversed" in element.attrib else 1
            value = whole_number(element.get("start"), 1 if step > 0 else len(items))
            for item in items:
                value = whole_number(item.get("value"), value)
                self._marks[item] = f"{numeral(value, element.get('type', '1'))}. "
                value += step

    def _table(self, table: Element, rows: list[list[Element]]) -> None:
        for caption in table.iterchildren("caption"):
            self._draft.write(self._words_in(caption))
            self._draft.end("caption")
        self._draft.add_table(self._grid(rows))

    def _grid(self, rows: list[list[Element]]) -> Iterator[list[str]]:
        """A cell that reaches down has no tag in the rows below, and still takes its columns."""
        free_from: dict[int, int] = {}
        for number, row in enumerate(rows):
            texts: list[str] = []
            for cell in row:
                while free_from.get(len(texts), 0) > number:
                    texts.append("")
                for text in spanned(self._words_in(cell), whole_number(cell.get("colspan"), 1)):
                    if len(texts) < _MOST_COLUMNS:
                        free_from[len(texts)] = number + whole_number(cell.get("rowspan"), 1)
                    texts.append(text)
            yield texts

    def _words_in(self, element: Element) -> str:
        if not len(element):
            return element.text or ""
        return " ".join(each.text for each in flow(element, self._sheet, self._left_out).paragraphs)
