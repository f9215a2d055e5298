"""As much of CSS as tells what is bold, italic, code or hidden.

Converted books and exported pages often have no other sign of emphasis than a class.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from buddy_ingest.parsing.markup.draft import MONOSPACE, Styles
from buddy_ingest.parsing.markup.trees import Element, name_of
from buddy_shared.contracts.books import Style

Declarations = dict[str, str]

_BY_TAG: dict[str, Style] = {
    **dict.fromkeys(["b", "strong", "dt"], "bold"),
    **dict.fromkeys(["i", "em", "dfn"], "italic"),
    **dict.fromkeys(["code", "kbd", "samp", "tt"], "code"),
}
_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)")
_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"[a-zA-Z]*\.[\w-]+")
_DECLARATION = re.compile(
    r"(?<![\w-])(font-(?:weight|style|family)|display|vertical-align)\s*:\s*([^;!]*)"
)
_BOLD = re.compile(r"bold|[6-9]00")


class StyleSheet:
    """Knows the rules for one class. Those that depend on an element's place are passed over."""

    def __init__(self) -> None:
        self._rules: defaultdict[str, Declarations] = defaultdict(dict)

    def read(self, css: str) -> None:
        for selectors, body in _rules(css):
            if declared := _declarations(body):
                for selector in filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors)):
                    self._rules[selector] |= declared

    def include(self, other: "StyleSheet") -> None:
        for selector, declared in other._rules.items():
            self._rules[selector] |= declared

    def of(self, element: Element) -> Declarations:
        found: Declarations = {}
        for name in element.get("class", "").split() if self._rules else ():
            found |= self._rules.get(f".{name}", {}) | self._rules.get(
                f"{name_of(element)}.{name}", {}
            )
        if own := element.get("style"):
            found |= _declarations(own)
        return found


def restyled(inherited: Styles, tag: str, declared: Declarations) -> Styles:
    styles = inherited | {_BY_TAG[tag]} if tag in _BY_TAG else inherited
    if (weight := declared.get("font-weight", "inherit")) != "inherit":
        styles = styles | {"bold"} if _BOLD.match(weight) else styles - {"bold"}
    if (slant := declared.get("font-style", "inherit")) != "inherit":
        styles = styles - {"italic"} if slant == "normal" else styles | {"italic"}
    if tag == "span" and MONOSPACE.search(declared.get("font-family", "")):
        styles |= {"code"}
    return styles


def _declarations(body: str) -> Declarations:
    return {name: value.strip() for name, value in _DECLARATION.findall(body.lower())}


def _rules(css: str) -> Iterator[tuple[list[str], str]]:
    """Give the outermost rules. Those inside `@media` hold only on some screens, or in print."""
    depth, selectors = 0, ""
    for piece in _PIECE.finditer(_COMMENT.sub("", css)):
        if piece[2] == "{":
            selectors = "" if depth else piece[1].rpartition(";")[2]
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield selectors.split(","), piece[1]
