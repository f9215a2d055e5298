"""The label of a map's root."""

import re

from buddy_mindmap.rules.wording import capitalised
from buddy_mindmap.source import Source

_FILE_STEM = re.compile(r"[a-z\d]+(?:[- ][a-z\d]+)*")


def title_of_the_whole(source: Source) -> str:
    """Write a title that is only a file's name, such as "plate-tectonics", as words."""
    title = source.book.title
    if not _FILE_STEM.fullmatch(title):
        return title
    text = " ".join(line.text for line in source.lines if line.kind == "sentence").lower()

    def joint(hyphen: re.Match[str]) -> str:
        """Keep a hyphen where the text itself mostly has one."""
        before = re.split("[- ]", title[: hyphen.start()])[-1]
        after = re.split("[- ]", title[hyphen.end() :])[0].removesuffix("s")
        return "-" if text.count(f"{before}-{after}") > text.count(f"{before} {after}") else " "

    return capitalised(re.sub("-", joint, title))
