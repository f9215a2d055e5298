"""Lay sentences out in paragraphs, on pages of about two minutes."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from buddy_ingest.parsing.characters import line_joint
from buddy_ingest.parsing.paragraphs import SEPARATOR
from buddy_ingest.parsing.transcript.cutting import best_cuts, off_target
from buddy_ingest.parsing.transcript.sentences import Sentence
from buddy_ingest.parsing.transcript.topics import Topic
from buddy_shared.contracts.books import Block, Cue, Page, Section
from buddy_shared.contracts.refs import clock

PAGE_SECONDS = 120
_PARAGRAPH_WORDS = 80
# Faster than anyone speaks. It keeps pages short in a file whose times are wrong.
_MOST_WORDS_A_SECOND = 8
_CERTAIN = 100.0


def lay_out(
    sentences: Sequence[Sentence], shifts: Sequence[float], topics: Sequence[Topic]
) -> tuple[list[Page], list[Section]]:
    """`shifts` says how much of a fresh start each sentence makes."""
    topic_starts = {topic.first for topic in topics}
    paragraphs = _paragraph_starts(sentences, shifts, topic_starts)
    steps = [after.start - before.start for before, after in pairwise(sentences)]
    steps.append(sentences[-1].end - sentences[-1].start)
    seconds = (
        max(s, x.length / _MOST_WORDS_A_SECOND) for s, x in zip(steps, sentences, strict=True)
    )
    merits = [(at in paragraphs) + 1.5 * (at in topic_starts) - 1 for at in range(len(sentences))]
    positions = list(accumulate(seconds, initial=0.0))
    cuts = best_cuts(positions, merits, off_target(PAGE_SECONDS, 8), 1.5 * PAGE_SECONDS)

    pages, places = [], []
    for number, (first, end) in enumerate(pairwise(cuts), start=1):
        breaks = {at - first for at in range(first + 1, end) if at in paragraphs}
        page, offsets = _page(number, sentences[first:end], breaks)
        pages.append(page)
        places += [(number, offset) for offset in offsets]
    sections = [
        Section(title=title, level=level, page=places[first][0], offset=places[first][1])
        for first, level, title in topics
    ]
    return pages, sections


def _paragraph_starts(
    sentences: Sequence[Sentence], shifts: Sequence[float], topic_starts: set[int]
) -> set[int]:
    merits = [
        _CERTAIN if at in topic_starts or sentence.words[0].starts_turn else shifts[at] - 0.5
        for at, sentence in enumerate(sentences)
    ]
    positions = list(accumulate((sentence.length for sentence in sentences), initial=0.0))
    return set(best_cuts(positions, merits, off_target(_PARAGRAPH_WORDS, 2), 2 * _PARAGRAPH_WORDS))


def _page(number: int, sentences: Sequence[Sentence], breaks: set[int]) -> tuple[Page, list[int]]:
    """Give the page, and where on it each sentence starts."""
    text, block_start = "", 0
    blocks, offsets = [], []
    cues: list[Cue] = []
    for at, sentence in enumerate(sentences):
        if at in breaks:
            blocks.append(Block(kind="prose", start=block_start, end=len(text)))
            text += SEPARATOR
            block_start = len(text)
        elif at and not text.endswith(("。", "！", "？")):
            text += line_joint(text, sentence.text)
        offsets.append(len(text))
        for index, word in enumerate(sentence.words):
            text += word.joint if index else ""
            if not cues or (cues[-1].start, cues[-1].end) != (word.start, word.end):
                cues.append(Cue(offset=len(text), start=word.start, end=word.end))
            text += word.text
    blocks.append(Block(kind="prose", start=block_start, end=len(text)))
    label = clock(cues[0].start)
    return Page(number=number, label=label, text=text, blocks=blocks, cues=cues), offsets
