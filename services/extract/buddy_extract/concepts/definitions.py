"""The words shown as a concept's definition: enough of the page to make sense, or none."""

import re

from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.quoting import MAX_LENGTH, points_back
from buddy_extract.concepts.selection import Concept
from buddy_shared.contracts.concepts import Quote

# What is left of a definition that is cut short must say this much after the term.
MIN_WORDS_BEFORE_CUT = 6

_CLOSED = re.compile(r"[.!?:;。][”\"’)]*$")
_CLAUSE_BREAK = re.compile(r";|:$|,(?= (?:which|but|so|because|although|whereas|while|since)\b)")


def quote_definition(concept: Concept, sentences: list[Sentence]) -> Quote | None:
    """Quote the defining sentence, with what it points back to and the list that it announces."""
    candidate, introduction = concept.candidate, concept.introduction
    sentence = introduction.definition
    if sentence is None:
        # "This is called a T" defines nothing alone, but may with the sentence before.
        if candidate.cues.get(introduction.use) not in (Cue.NAMED, Cue.CONCLUDED):
            return None
        sentence = introduction.use.sentence
    use = next((use for use in candidate.cues if use.sentence is sentence), None)
    if use is None:
        return sentence.quote()
    first = _opening(use, sentences)
    end = _ending(use, sentences)
    if first is None or end is None or end - first.offset > MAX_LENGTH:
        first = sentence if introduction.definition and not _is_headless(use) else None
    if first is None or end is None or (first is sentence and not introduction.definition):
        return None
    return Quote(text=sentence.passage.page.text[first.offset : end], page=sentence.page)


def _is_headless(use: Use) -> bool:
    """Tell the tail of a sentence, which a formula or the turn of a page has parted from it."""
    first = use.sentence.words[0]
    return use.first > 0 and first.text.islower() and first.style != "code" and first.start == 0


def _opening(use: Use, sentences: list[Sentence]) -> Sentence | None:
    """Give the sentence with which the definition starts, if that is on the same page."""
    sentence = use.sentence
    if not _is_headless(use) and not points_back(use):
        return sentence
    before = sentences[sentence.number - 1]
    if not sentence.number or before.page != sentence.page or before.is_heading:
        return None
    if before.text[0].islower() or before.text.endswith("?") or _has_ragged_formula(before):
        return None
    if before.text.count("(") != before.text.count(")"):
        return None
    # A formula or a listing in between belongs to an unfinished sentence, and to no other.
    is_joined = before.passage is sentence.passage or before.completed != before.text
    return before if is_joined else None


def _ending(use: Use, sentences: list[Sentence]) -> int | None:
    """Give the offset at which the definition ends, if that is on the same page."""
    sentence = use.sentence
    end = sentence.offset + len(sentence.completed)
    if _has_ragged_formula(sentence):
        return _end_of_clause(use) or end
    if sentence.completed.endswith(":"):
        return _end_of_list(sentence, end)
    if _CLOSED.search(sentence.completed) or not _runs_off_page(sentence, sentences):
        return end
    return _end_of_clause(use)


def _has_ragged_formula(sentence: Sentence) -> bool:
    """Tell whether the formula under a sentence has several lines, and so has lost its shape."""
    return "\n" in sentence.completed.removeprefix(sentence.text).lstrip()


def _end_of_clause(use: Use) -> int | None:
    sentence = use.sentence
    for clause in _CLAUSE_BREAK.finditer(sentence.text, use.end):
        if len(sentence.text[use.end : clause.start()].split()) >= MIN_WORDS_BEFORE_CUT:
            return sentence.offset + clause.start()
    return None


def _end_of_list(sentence: Sentence, end: int) -> int:
    last = end
    for block in sentence.passage.page.blocks:
        if block.start >= end:
            if block.kind != "item":
                break
            last = block.end
    return last if last - sentence.offset <= MAX_LENGTH else end


def _runs_off_page(sentence: Sentence, sentences: list[Sentence]) -> bool:
    """Tell whether the next page takes an unfinished sentence up, whatever footnotes intervene."""
    if sentence.completed != sentence.text:
        return False
    for number in range(sentence.number + 1, len(sentences)):
        following = sentences[number]
        if following.page != sentence.page:
            return not following.is_heading and following.passage.block.kind != "item"
        if following.is_heading or following.text[0].isalpha():
            return False
    return False
