"""What Word's styles make of a paragraph or a run."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from buddy_ingest.parsing.markup.draft import MONOSPACE
from buddy_ingest.parsing.markup.trees import Element, attribute, child, children, name_of, text_of
from buddy_ingest.parsing.numerals import whole_number

_BODY_LEVEL = 9
# Word stores the English names of its own styles, whatever it shows. Other programs do not.
_HEADING = re.compile(
    r"(?:heading|[üu]?berschrift|titre|t[íi]?tulo|titolo|kop|rubrik|overskrift|otsikko|nag[łl]?[óo]?wek"
    r"|nadpis|ba[şs]l[ıi]k|заголовок|标题|標題|見出し|제목) ?([1-9])"
)
_ROLES = {
    "title": re.compile(r"title|titel|titre|t[íi]tulo|titolo|название|标题|標題|表題|제목"),
    "caption": re.compile(r"(?:\w+ )?caption|beschriftung|légende|descripción|didascalia|题注"),
    "contents": re.compile(r"toc ?(?:\d|heading)|contents (?:\d|heading)|table of figures"),
    "code": re.compile(r"(?:source |html )?code(?: ?block)?|.*preformatted.*|verbatim.*"),
}
_SWITCHES = {"b": "bold", "i": "italic", "vanish": "hidden"}
_OFF = ("0", "false", "off")
# Far more than any template has, and an end to styles that are based on each other.
_MOST_ANCESTORS = 20
_SAMPLED_PARAGRAPHS = 500
_TYPEWRITTEN = 0.85


@dataclass(frozen=True)
class Look:
    """`heading` is a level from 1, and `listing` the id of a list, in which `depth` is from 0."""

    role: str = ""
    heading: int = 0
    listing: str = "0"
    depth: int = 0
    bold: bool = False
    italic: bool = False
    hidden: bool = False
    font: str = ""
    raised: bool = False

    @property
    def mono(self) -> bool:
        return bool(MONOSPACE.search(self.font))

    def under(self, properties: Element | None) -> "Look":
        """Apply the properties of a paragraph or of a run."""
        look = self
        for each in () if properties is None else properties:
            name = name_of(each)
            if name in _SWITCHES:
                look = replace(look, **{_SWITCHES[name]: attribute(each, "val") not in _OFF})  # type: ignore[arg-type]
            elif name == "rFonts" and (font := attribute(each, "ascii")):
                look = replace(look, font=font)
            elif name == "vertAlign":
                look = replace(look, raised=attribute(each, "val") == "superscript")
            elif name == "outlineLvl":
                level = whole_number(attribute(each, "val"), _BODY_LEVEL)
                look = replace(look, heading=level + 1 if level < _BODY_LEVEL else 0)
            elif name == "numPr":
                listing = value_of(each, "numId") or look.listing
                depth = whole_number(value_of(each, "ilvl"), look.depth)
                look = replace(look, listing=listing, depth=depth)
        return look


def value_of(element: Element | None, *path: str) -> str | None:
    return attribute(child(element, *path), "val")


class Styles:
    """In a document that `is_typewritten`, such as a screenplay, a fixed pitch is not code."""

    def __init__(self, root: Element | None, text: Element) -> None:
        self._styles = {attribute(each, "styleId"): each for each in children(root, "style")}
        self._looks: dict[tuple[str | None, Look], Look] = {}
        self.is_typewritten = self._is_typewritten(text)

    def of_paragraph(self, properties: Element | None) -> Look:
        return self._applied(value_of(properties, "pStyle"), Look()).under(properties)

    def of_run(self, properties: Element | None, paragraph: Look) -> Look:
        if properties is None:
            return paragraph
        return self._applied(value_of(properties, "rStyle"), paragraph).under(properties)

    def _is_typewritten(self, text: Element) -> bool:
        characters: Counter[bool] = Counter()
        for paragraph in islice(text.iter("{*}p"), _SAMPLED_PARAGRAPHS):
            look = self.of_paragraph(child(paragraph, "pPr"))
            for run in children(paragraph, "r"):
                characters[self.of_run(child(run, "rPr"), look).mono] += len(text_of(run))
        return characters[True] > _TYPEWRITTEN * characters.total()

    def _applied(self, style_id: str | None, base: Look) -> Look:
        if (style_id, base) not in self._looks:
            look = base
            for each in reversed(self._lineage(style_id)):
                style = self._styles.get(each)
                look = look.under(child(style, "pPr")).under(child(style, "rPr"))
                look = _named(look, (value_of(style, "name") or each).lower())
            self._looks[style_id, base] = look
        return self._looks[style_id, base]

    def _lineage(self, style_id: str | None) -> list[str]:
        found: list[str] = []
        while style_id and len(found) < _MOST_ANCESTORS:
            found.append(style_id)
            style_id = value_of(self._styles.get(style_id), "basedOn")
        return found


def _named(look: Look, name: str) -> Look:
    if heading := _HEADING.fullmatch(name):
        return replace(look, heading=int(heading[1]), role="")
    role = next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)
    # A subtitle's style is based on the title's, and is no title.
    return replace(look, role=role or ("" if look.role == "title" else look.role))
