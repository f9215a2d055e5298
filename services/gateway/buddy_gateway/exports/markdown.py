"""Text and file names that are safe in Obsidian's Markdown, and on any file system."""

import json
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import quote

# Windows allows 260 characters for a whole path, and a character may take four bytes of 255.
MAX_NAME_BYTES = 80

# Controls, and the marks that reverse the text after them.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_SIGN = re.compile(
    r"""[\\`*_\[\]<>~$|#^]
    | &(?=\#?\w+;)                    # an entity
    | %(?=%) | (?<=%)%                # a comment
    | =(?==) | (?<==)=                # a highlight
    | :(?=[/:]) | (?<=www)\. | @      # a bare address, or a Dataview field
    | (?<=mailto): | ^[-+=:]""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENING_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))")
_NOT_IN_A_NAME = re.compile(r"""[\\/:*?"<>|#^\[\]%$`]|^\.|\.$""")
# Nothing can be escaped within a wikilink.
_NOT_IN_A_LINK = re.compile(r"[\\<>|\[\]$`]|%(?=%)|(?<!\w)#")
_TO_FULL_WIDTH = 0xFEE0


def inline(text: str) -> str:
    """Give it on one line, with no sign left that Markdown or Obsidian would act on."""
    return _OPENING_NUMBER.sub(r"\1\\\2", _SIGN.sub(r"\\\g<0>", _one_line(text)))


def between_links(text: str) -> str:
    """Keep the spaces at its ends. Beside a link, "!" would make an embed and "(" an address."""
    if not text.strip():
        return text[:1] and " "
    escaped = re.sub(r"^\(|!$", r"\\\g<0>", inline(text))
    return " " * text[0].isspace() + escaped + " " * text[-1].isspace()


def block(text: str, prefix: str = "") -> str:
    """Keep its lines and their indents, which as plain spaces would make code of them."""
    lines = []
    for line in text.strip("\r\n").expandtabs(4).splitlines():
        indent, words = len(line) - len(line.lstrip()), inline(line)
        lines.append(prefix + "\u00a0" * indent + words if words else prefix.rstrip())
    return "  \n".join(lines)


def wikilink(source: str, target: str, text: str) -> str:
    """Between two notes, by their paths. Being relative, it never leads into another book."""
    path = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{source}"))
    # Without its own ending, a note on "README.md" would be taken for that file.
    path = path if "." in posixpath.basename(path).removesuffix(".md") else path.removesuffix(".md")
    return f"[[{'' if path.startswith('../') else './'}{path}|{_label(text)}]]"


def web_link(text: str, url: str) -> str:
    return f"[{inline(text)}]({quote(url, safe=':/?#[]@=&%')})"


def _label(text: str) -> str:
    return _NOT_IN_A_LINK.sub(_full_width, _one_line(text))


def properties(values: Mapping[str, str | int | list[str]]) -> str:
    """JSON's strings and arrays are YAML's too. Obsidian makes a link of a value in brackets."""

    def written(value: str | int | list[str]) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        if isinstance(value, str):
            value = re.sub(r"^\[", _full_width, _one_line(value))
        return json.dumps(value, ensure_ascii=False)

    lines = (f"{key}: {written(value)}" for key, value in values.items() if value not in ("", []))
    return "\n".join(["---", *lines, "---"])


def file_name(name: str) -> str:
    """A sign that is forbidden gives way to its full-width twin, so C# and C stay apart."""
    name = _NOT_IN_A_NAME.sub(_full_width, unicodedata.normalize("NFC", _one_line(name)))
    cut = name.encode()[:MAX_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return _DEVICE.sub(r"\1_", cut) or "Untitled"


class Names:
    """The names in one folder. Windows and macOS do not tell them apart by case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, wanted: str) -> str:
        name = first = file_name(wanted)
        number = 1
        while name.upper().casefold() in self._taken:
            number += 1
            name = f"{first} ({number})"
        self._taken.add(name.upper().casefold())
        return f"{name}.md"


def _one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub(" ", text).split())


def _full_width(sign: re.Match[str]) -> str:
    return chr(ord(sign[0]) + _TO_FULL_WIDTH)
