"""From a Chinese text or a lecture to its concepts."""

import re
from collections import Counter
from dataclasses import dataclass

from buddy_extract.concepts.candidates import TEACHING, Candidate, is_english
from buddy_extract.concepts.parts import passages
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence, read_sentences
from buddy_extract.concepts.selection import Concept
from buddy_extract.keyterms.aliases import unite_aliases
from buddy_extract.keyterms.chinese import Chinese
from buddy_extract.keyterms.grammar import Grammar
from buddy_extract.keyterms.introductions import introduce
from buddy_extract.keyterms.speech import Speech
from buddy_extract.keyterms.termhood import Scales
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import Quote
from buddy_shared.text.language import KANA, language_of
from buddy_shared.text.terms import singular, term_key

# Japanese has Han characters too, but more than this share of it is kana.
MAX_KANA_SHARE = 0.1
# A term this likely is one that the text teaches by using it, even if it never defines it.
DWELT_ON = 0.4
MIN_VARIANT_USES = 5

_KANA = re.compile(f"[{KANA}]")


@dataclass(frozen=True)
class Reading:
    """`names` and `definitions` go by a concept's key."""

    sentences: list[Sentence]
    concepts: list[Concept]
    names: dict[str, str]
    definitions: dict[str, Quote | None]


def grammar_of(book: Book) -> Grammar | None:
    """Give None for a text that is neither Chinese nor spoken English."""
    text = " ".join(
        page.text[block.start : block.end]
        for page in book.pages
        for block in page.blocks
        if block.kind not in ("code", "other")
    )
    if language_of(text) == "zh":
        return Chinese() if len(_KANA.findall(text)) < MAX_KANA_SHARE * len(text) else None
    return Speech() if book.kind == "transcript" and is_english(term_key(text).split()) else None


def read(book: Book, grammar: Grammar) -> Reading:
    sentences = read_sentences(passages(book), grammar.split)
    scales = Scales(sentences, grammar)
    concepts, definitions = [], {}
    # Longer terms go first, and take their uses from the phrases inside them.
    taken: dict[Sentence, list[Use]] = {}
    candidates = unite_aliases(_candidates(sentences, grammar))
    for candidate in sorted(candidates, key=lambda each: -len(each.key)):
        for use in candidate.uses:
            if any(_is_inside(use, longer) for longer in taken.get(use.sentence, ())):
                use.is_whole = False
                candidate.cues.pop(use, None)
        introduction, definition = introduce(candidate, grammar, sentences)
        if termhood := scales.termhood(candidate, introduction):
            dwelt_on = termhood >= DWELT_ON
            concepts.append(Concept(candidate, introduction, termhood, candidate.uses, dwelt_on))
            definitions[candidate.key] = definition
            for use in candidate.uses:
                taken.setdefault(use.sentence, []).append(use)
    concepts = _without_variants(concepts)
    names = {concept.key: _name(concept.candidate) for concept in concepts}
    return Reading(sentences, concepts, names, definitions)


def _candidates(sentences: list[Sentence], grammar: Grammar) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for sentence in sentences:
        for use in grammar.phrases(sentence):
            candidate = found.setdefault(key := use.key, Candidate(key, []))
            candidate.uses.append(use)
            explains = sentence.part in TEACHING and not sentence.is_heading
            if explains and (cue := grammar.cue(use)):
                candidate.cues[use] = cue
    return [each for each in found.values() if _is_taught_anywhere(each)]


def _is_taught_anywhere(candidate: Candidate) -> bool:
    return any(
        use.sentence.part in TEACHING and (use.is_whole or use in candidate.cues)
        for use in candidate.uses
    )


def _without_variants(concepts: list[Concept]) -> list[Concept]:
    """Leave out a compound term with one more word, which is seldom used and not set apart."""
    compounds = {each.key for each in concepts if len(each.uses[0].words) > 1}

    def is_variant(concept: Concept) -> bool:
        keys = [word.key for word in concept.uses[0].words]
        if compounds.isdisjoint((" ".join(keys[1:]), " ".join(keys[:-1]))):
            return False
        is_defined = concept.introduction.definition and len(concept.uses) > 1
        return not (is_defined or len(concept.uses) >= MIN_VARIANT_USES or _is_titled(concept))

    return [each for each in concepts if not is_variant(each)]


def _is_titled(concept: Concept) -> bool:
    return any(use.sentence.is_heading for use in concept.uses)


def _is_inside(use: Use, longer: Use) -> bool:
    return longer.first <= use.first and use.last <= longer.last


def _name(candidate: Candidate) -> str:
    """Give the usual spelling, in the singular, and without the capital that opens a sentence."""
    uses = [use for use in candidate.uses if use.key == candidate.key]
    spellings = Counter(use.text for use in [each for each in uses if each.first] or uses)
    name = spellings.most_common(1)[0][0]
    if name.endswith("ics") or not name.islower():
        return name
    opening, space, last = name.rpartition(" ")
    # "Diabetes" and "ls" only look like plurals, and are never seen without their s.
    is_plural = (
        space or len(spellings) > 1 or any(use.after and use.after.key == "are" for use in uses)
    )
    single = opening + space + singular(last.removesuffix("'s").removesuffix("’s"))
    return single if is_plural and term_key(single) == candidate.key else name
