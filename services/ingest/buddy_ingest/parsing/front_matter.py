"""The block of settings that site generators and note apps put at the top of a file."""

import re

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_SETTING = re.compile(r"[\w.-]+(?: [\w-]+)? *[:=]|[ \t#\[\]-]|$")
_TITLE = re.compile(r"""^title *[:=] *(?:[>|]-?\s+)?(["']?)(.+?)\1 *$""", re.I | re.MULTILINE)


def split_front_matter(text: str) -> tuple[str, str]:
    """Give the title that the front matter states, if any, and the text after it."""
    block = _BLOCK.match(text)
    settings = (block[2] or "") if block else ""
    lines = settings.splitlines()
    # A file may also open with a rule, and have another further down.
    if not block or (lines and not re.search(r"(?m)^[\w.-]+ *[:=]", settings)):
        return "", text
    if not all(map(_SETTING.match, lines)):
        return "", text
    title = _TITLE.search(settings)
    return title[2] if title else "", text[block.end() :]
