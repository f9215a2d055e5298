"""Undo the scrolling of automatic and live captions, which show each line in several cues."""

from dataclasses import replace
from itertools import pairwise

from buddy_ingest.parsing.transcript.captions import Caption

# YouTube scrolls by way of a cue of 10 ms that holds only what was already on the screen.
_BLINK_SECONDS = 0.05
# After a longer gap the screen was clear, so the same words were said again.
_TOUCHING_SECONDS = 0.25
# A scrolling file repeats itself in most cues. Anywhere else, a repeat is the speaker's own.
_ROLLING_SHARE = 1 / 3
_SCREEN_LINES = 15


def unroll(captions: list[Caption]) -> list[Caption]:
    """Keep each phrase once, at the time it first appears."""
    fresh = [_fresh(before, after) for before, after in pairwise(captions)]
    repeats = sum(lines != each.lines for lines, each in zip(fresh, captions[1:], strict=True))
    if repeats <= _ROLLING_SHARE * len(fresh):
        return captions
    later = (replace(each, lines=lines) for lines, each in zip(fresh, captions[1:], strict=True))
    return [captions[0], *(caption for caption in later if caption.lines)]


def _fresh(before: Caption, after: Caption) -> list[str]:
    """Give what a cue adds to the one before it."""
    if after.start - before.end > _TOUCHING_SECONDS:
        return after.lines
    is_blink = after.end - after.start <= _BLINK_SECONDS
    for count in range(min(len(before.lines), len(after.lines), _SCREEN_LINES), 0, -1):
        *shown, last = before.lines[-count:]
        if after.lines[: count - 1] != shown:
            continue
        line, rest = after.lines[count - 1], after.lines[count:]
        if line == last and (rest or is_blink or len(before.lines) > count):
            return rest
        # Live captions grow a word at a time.
        if line.startswith(last) and line != last and not _splits_a_word(line, len(last)):
            return [line[len(last) :].lstrip(), *rest]
    return after.lines


def _splits_a_word(line: str, at: int) -> bool:
    return line[at] != " " and line[at - 1 : at + 1].isascii()
