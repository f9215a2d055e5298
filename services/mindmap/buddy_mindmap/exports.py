"""A map as Markdown, Mermaid or OPML. Whatever a label holds, it stays text."""

import re
from collections.abc import Callable
from xml.etree import ElementTree

from buddy_mindmap.topics import clean
from buddy_shared.contracts.mindmap import MindMap, Node, TextFormat

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&~$|#]|^[-+=]")
_OPENING_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# Mermaid reads quotes, Markdown, HTML, comments, directives and icons even inside a quoted label.
_MERMAID_SIGN = re.compile(r"""["#$%&*:;<>\\_`~¶\[\]{}]|^[-+=]|(?<=\d)[.)](?= )""")


def export(mind_map: MindMap, form: TextFormat) -> str:
    return _WRITERS[form](mind_map)


def _markdown(mind_map: MindMap) -> str:
    lines = []
    for node in mind_map.nodes:
        label = _OPENING_NUMBER.sub(r"\1\\\2", _MARKDOWN_SIGN.sub(r"\\\g<0>", node.label))
        place = _MARKDOWN_SIGN.sub(r"\\\g<0>", _place(node))
        if node.depth == 0:
            lines.append(f"# {label}")
        elif node.depth == 1:
            lines += [""] * bool(lines[-1]) + [f"## {label} [{place}]", ""]
        else:
            lines.append(f"{'  ' * (node.depth - 2)}- {label} [{place}]")
    return "\n".join(lines).rstrip() + "\n"


def _mermaid(mind_map: MindMap) -> str:
    lines = ["mindmap"]
    for node in mind_map.nodes:
        text = f"{node.label} ({_place(node)})" if node.depth else node.label
        quoted = '"' + _MERMAID_SIGN.sub(lambda sign: f"#{ord(sign[0])};", text) + '"'
        shape = f"(({quoted}))" if node.depth == 0 else f"({quoted})"
        lines.append(f"{'  ' * (node.depth + 1)}{node.id}{shape}")
    return "\n".join(lines) + "\n"


def _opml(mind_map: MindMap) -> str:
    root = ElementTree.Element("opml", version="2.0")
    head = ElementTree.SubElement(root, "head")
    ElementTree.SubElement(head, "title").text = mind_map.nodes[0].label
    parents = [ElementTree.SubElement(root, "body")]
    for node in mind_map.nodes:
        # Outliners show `_note` under the text.
        fields = {"text": node.label} | ({"_note": _place(node)} if node.depth else {})
        parents[node.depth + 1 :] = [ElementTree.SubElement(parents[node.depth], "outline", fields)]
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _place(node: Node) -> str:
    if not node.source_refs:
        return ""
    first, last = node.source_refs[0], node.source_refs[-1]
    if first.start_time:
        return first.start_time if node.depth > 1 else f"{first.start_time}–{last.end_time}"
    return clean(first.place if first is last else f"{first.place}–{last.label or last.page}")


_WRITERS: dict[TextFormat, Callable[[MindMap], str]] = {
    "markdown": _markdown,
    "mermaid": _mermaid,
    "opml": _opml,
}
