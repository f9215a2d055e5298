"""Make a book of a caption file."""

import re

from buddy_ingest.parsing.titles import choose_title
from buddy_ingest.parsing.transcript.captions import read_captions
from buddy_ingest.parsing.transcript.pages import lay_out
from buddy_ingest.parsing.transcript.rolling import unroll
from buddy_ingest.parsing.transcript.sentences import restore_sentences
from buddy_ingest.parsing.transcript.speech import timed_words
from buddy_ingest.parsing.transcript.topics import find_topics, shifts
from buddy_shared.contracts.books import Book
from buddy_shared.errors import InvalidError

UNPUNCTUATED = "These captions have few or no full stops, so Buddy guessed where sentences end."
# Downloaders name a file "Title [video id].en-US.vtt".
_FILE_TAGS = re.compile(
    r"(?: \[[\w-]{11}\])?(?:\.(?:auto|(?:en|zh|eng|chi|zho|chs|cht)(?:[-_]\w{2,4})?))*(?=\.\w+$)"
)


def read_transcript(text: str, filename: str, warnings: list[str]) -> Book:
    file = read_captions(text)
    words = timed_words(unroll(file.captions))
    if not words:
        raise InvalidError("These captions hold no speech, only times and sounds.")
    sentences, guessed = restore_sentences(words)
    starts = shifts(sentences)
    pages, sections = lay_out(sentences, starts, find_topics(sentences, starts))
    return Book(
        title=choose_title(file.title, filename=_FILE_TAGS.sub("", filename)),
        kind="transcript",
        pages=pages,
        sections=sections,
        warnings=[*warnings, *file.warnings, *[UNPUNCTUATED] * guessed],
    )
