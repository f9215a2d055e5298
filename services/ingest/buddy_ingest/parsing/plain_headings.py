"""Recognise the ways that people mark a heading when all they have is characters."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from buddy_ingest.parsing.characters import is_in_capitals, word_count
from buddy_ingest.parsing.paragraphs import CONTENTS_LINE, DIVISION, SECTION_NUMBER, Paragraph

RULE = re.compile(r"\s*([-=~*_#^+])(?: ?\1){2,}\s*")

_HASHES = re.compile(r"(#{1,6}) +(\S.*?)[ #]*")
_CHINESE_NUMBER = re.compile(r"[一二三四五六七八九十]+、")
_LONGEST_WORDS, _LONGEST_CHARACTERS = 12, 90
# Only the order of these matters: the levels that a file uses are renumbered from 1.
_TITLE, _PART, _CHAPTER, _SECTION, _CAPITALS, _UNMARKED = 1, 2, 3, 4, 9, 10


class Heading(NamedTuple):
    text: str
    level: int
    line_count: int


def opening_heading(lines: Sequence[str], *, is_first: bool) -> Heading | None:
    """Find the heading that a stretch of lines between blank ones starts with, if any."""
    overlined = int(len(lines) > 2 and bool(RULE.fullmatch(lines[0])))
    text = " ".join(lines[overlined].split())
    if len(text) > _LONGEST_CHARACTERS or not 0 < word_count(text) <= _LONGEST_WORDS:
        return None
    if len(lines) > overlined + 1 and (rule := RULE.fullmatch(lines[overlined + 1])):
        level = _numbered_level(text) or {"=": _CHAPTER, "-": _SECTION}.get(rule[1], _SECTION + 1)
        return Heading(text, _TITLE if overlined else level, overlined + 2)
    if overlined or CONTENTS_LINE.search(text):
        return None
    if len(lines) == 1:
        return _lone_heading(text, is_first=is_first)
    return _heading_above_text(text, [line.strip() for line in lines[1:3]])


def _lone_heading(text: str, *, is_first: bool) -> Heading | None:
    if hashes := _HASHES.fullmatch(text):
        return Heading(hashes[2], _CHAPTER - 1 + len(hashes[1]), 1)
    if _is_sentence(text):
        return None
    if level := _numbered_level(text):
        return Heading(text, level, 1)
    if is_first and not text[0].islower() and text[0].isalnum():
        return Heading(text, _TITLE, 1)
    return Heading(text, _CAPITALS, 1) if is_in_capitals(text) else None


def _heading_above_text(text: str, below: Sequence[str]) -> Heading | None:
    """With no blank line after it, a heading must not look like a list or a wrapped sentence."""
    level = _numbered_level(text)
    has_sibling = _numbered_level(below[0]) == level if level else below[0].isupper()
    if has_sibling or below[0][:1].islower():
        return None
    heading = _lone_heading(text, is_first=False)
    is_list_like = (number := SECTION_NUMBER.match(text)) and "." not in number[1]
    if is_list_like and len(text) > len(below[0]) / 2:
        return None
    if heading and DIVISION.fullmatch(text.rstrip(".:")) and len(below) == 1 and is_title(below[0]):
        return Heading(f"{text} {below[0]}", heading.level, 2)
    return heading


def weigh_in_context(paragraphs: Sequence[Paragraph]) -> None:
    """Correct what a line seemed to be when seen alone, by the paragraph that follows it."""
    listed = []
    for this, following in pairwise(paragraphs):
        if this.level == following.level == _CHAPTER:
            # Numbered lines with no text between them are a list, or a table of contents.
            if all(SECTION_NUMBER.match(each.text) for each in (this, following)):
                listed += [this, following]
        elif this.kind == following.kind == "prose" and _names_what_follows(this, following):
            this.kind, this.level, this.emphasis = "heading", _UNMARKED, []
    for paragraph in listed:
        paragraph.kind, paragraph.level = "item", 0


def _names_what_follows(line: Paragraph, following: Paragraph) -> bool:
    is_bare = line.text[0].isupper() and not re.search(r"[\d,:?@/]", line.text)
    is_brief = is_title(line.text) and 2 * word_count(line.text) <= _LONGEST_WORDS
    return is_bare and is_brief and word_count(following.text) > _LONGEST_WORDS


def is_title(text: str) -> bool:
    """Tell whether a line could be the name that follows a bare "Chapter 3"."""
    is_short = len(text) <= _LONGEST_CHARACTERS and 0 < word_count(text) <= _LONGEST_WORDS
    return is_short and not _is_sentence(text) and not _numbered_level(text)


def _is_sentence(text: str) -> bool:
    if DIVISION.fullmatch(text.rstrip(".:")):
        return False
    if text.endswith("."):
        is_title_case = not any(word.islower() and len(word) > 4 for word in text.split())
        return not (is_title_case and _numbered_level(text))
    return text.endswith((",", ";", ":", "，", "；", "：", "。", "!", "！", '"', "”"))


def _numbered_level(text: str) -> int:
    if division := DIVISION.match(text):
        if text[division.end() :].lstrip()[:1].islower():
            return 0
        return _PART if re.match(r"(?i)part|book|第.*[部篇]", division[0]) else _CHAPTER
    if (number := SECTION_NUMBER.match(text)) and not text[number.end()].islower():
        return _CHAPTER + number[1].count(".")
    return _SECTION if _CHINESE_NUMBER.match(text) else 0
