"""Which two or three sentences say what a stretch of a book says."""

import re
from collections import Counter, defaultdict
from math import hypot, log, sqrt

from buddy_extract.concepts.lexicon import DETERMINERS, FUNCTION_WORDS, FURNITURE, STOP_WORDS
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.quotable import Quotable, symbol_share
from buddy_extract.concepts.selection import Concept
from buddy_extract.summaries.stretches import Stretch, stretches
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import Summary
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords, stem
from buddy_shared.text.terms import term_key

Vector = dict[str, float]

# What each sign adds to a sentence's likeness to its whole stretch, which runs from 0 to 1.
DEFINES = 0.45  # times the termhood of what it defines
TEACHES = 0.15  # in full, when its concepts have this much termhood between them:
FULL_TEACHING = 1.5
ECHOES_TITLE = 0.35  # times the share of the title that it holds
OPENS_STRETCH = 0.25  # fading over the next few sentences
OPENS_PARAGRAPH = 0.08
STATES_RESULT = 0.25
SYMBOLS = -1.0  # times their share of its words
IS_ASIDE = -0.2
IS_INSTRUCTION = -0.3
OPENS_WITH_CODE = -0.15
REPEATS = -0.5  # times its likeness to a sentence already chosen

MAX_SENTENCES = 3
# A further sentence must have this share of the first one's merit, and leave the summary short.
MIN_MERIT_SHARE = (0.0, 0.25, 0.45)
MAX_LENGTH = 600

# An instance, a supposition or the author's own story is seldom the point.
_ASIDE = re.compile(
    r"\b(?:[Ff]or example|I|[Mm][ye]|[Ss]uppose|[Ii]magine)\b|^(?:But|Note|Of course)\b"
)
_FOLLOWS_ON = re.compile(r"(?:For (?:example|instance)|As an example|And|Or)\b")
_AFTER_A_VERB = DETERMINERS | {"up", "out", "it", "them"}
_IGNORED = STOP_WORDS | FURNITURE


def summarise(
    book: Book, sentences: list[Sentence], concepts: list[Concept], quotable: Quotable
) -> list[Summary]:
    """Give every stretch a summary, which is empty where no sentence is fit to stand for it."""
    parts = stretches(book, sentences)
    stems = {sentence: _stems(sentence) for part in parts for sentence in part.sentences}
    spread = Counter(
        word for part in parts for word in {w for each in part.sentences for w in stems[each]}
    )
    rarity = {word: log(1 + len(parts) / count) for word, count in spread.items()}
    defines: dict[Sentence, float] = {}
    for concept in sorted(concepts, key=lambda concept: concept.termhood):
        introduction = concept.introduction
        for sentence in (introduction.definition, introduction.use.sentence):
            if sentence and concept.is_taught:
                defines[sentence] = concept.termhood
    teaches = _teaching(concepts)

    def summary(part: Stretch) -> Summary:
        whole = _vector([word for each in part.sentences for word in stems[each]], rarity)
        alone = (each for each in part.sentences if not _FOLLOWS_ON.match(each.text))
        fit = {each: _vector(stems[each], rarity) for each in alone if each in quotable}
        title = _title_words(part)
        merits = {
            each: _cosine(vector, whole)
            + DEFINES * defines.get(each, 0)
            + TEACHES * min(1, teaches[each] / FULL_TEACHING)
            + STATES_RESULT * quotable.states_result(each)
            + _by_place(each, part, title, vector)
            + _by_manner(each)
            for each, vector in fit.items()
        }
        quotes = [each.quote() for each in _choose(merits, fit)]
        return Summary(page=part.page, offset=part.offset, sentences=quotes)

    return [summary(part) for part in parts]


def _teaching(concepts: list[Concept]) -> defaultdict[Sentence, float]:
    """Add up, for each sentence, the termhood of the taught concepts that it speaks of."""
    found: defaultdict[Sentence, float] = defaultdict(float)
    for concept in concepts:
        if concept.is_taught:
            for sentence in {use.sentence for use in concept.uses if use.is_whole}:
                found[sentence] += concept.termhood
    return found


def _title_words(part: Stretch) -> set[str]:
    title = (word for word in keywords(part.title) if word.isalpha() and word not in _IGNORED)
    return {term_key(word) if has_han(word) else word for word in title}


def _by_place(sentence: Sentence, part: Stretch, title: set[str], vector: Vector) -> float:
    echo = len(title & vector.keys()) / len(title) if title else 0
    earliness = 1 / sqrt(1 + sentence.number - part.sentences[0].number)
    return ECHOES_TITLE * echo + OPENS_STRETCH * earliness + OPENS_PARAGRAPH * sentence.opens_block


def _by_manner(sentence: Sentence) -> float:
    return (
        SYMBOLS * symbol_share(sentence)
        + IS_ASIDE * bool(_ASIDE.search(sentence.text))
        + IS_INSTRUCTION * _is_instruction(sentence)
        + OPENS_WITH_CODE * (sentence.words[0].style == "code")
    )


def _is_instruction(sentence: Sentence) -> bool:
    """Tell "Stir the mixture ..." by its bare verb and the object that follows."""
    verb, *rest = sentence.words
    if verb.key in FUNCTION_WORDS or verb.text.endswith(("ing", "ed", "en", "ly", "s")):
        return False
    return any(word.joint and word.key in _AFTER_A_VERB for word in rest[:1])


def _choose(merits: dict[Sentence, float], vectors: dict[Sentence, Vector]) -> list[Sentence]:
    """Take the best sentences that do not repeat one another, and give them in reading order."""
    chosen: list[Sentence] = []
    top, room = max(merits.values(), default=0), MAX_LENGTH
    while merits and len(chosen) < MAX_SENTENCES:
        best = max(merits, key=merits.__getitem__)
        if merits[best] < top * MIN_MERIT_SHARE[len(chosen)]:
            break
        chosen.append(best)
        room -= len(best.completed)
        merits = {
            each: merit + REPEATS * _cosine(vectors[each], vectors[best])
            for each, merit in merits.items()
            if each.text != best.text and len(each.completed) <= room
        }
    return sorted(chosen, key=lambda sentence: sentence.number)


def _stems(sentence: Sentence) -> list[str]:
    words = (word.key for word in sentence.words if word.is_word and len(word.key) > 1)
    return [stem(key) for key in words if key not in _IGNORED]


def _vector(stems: list[str], rarity: Vector) -> Vector:
    weights = {word: (1 + log(count)) * rarity[word] for word, count in Counter(stems).items()}
    length = hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def _cosine(a: Vector, b: Vector) -> float:
    return sum(weight * b.get(word, 0) for word, weight in a.items())
