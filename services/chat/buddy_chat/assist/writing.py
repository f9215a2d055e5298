"""Writes the assist for a chosen concept."""

from collections.abc import Mapping

from buddy_chat.assist.choosing import Choice, Reader
from buddy_shared.contracts.chat import Assist
from buddy_shared.contracts.graph import Concept, Place, Surroundings
from buddy_shared.contracts.refs import Ref, cited, located

MAX_SIMPLER = 3
# A section that ends within this many pages is worth finishing before a break.
NEARLY_DONE_PAGES = 2


def write(choice: Choice, around: Surroundings, reader: Reader) -> Assist:
    """Go a step further down the chain for each repeat of the trouble, but not when tired."""
    concept, here = choice.concept, around.page.ref
    steps = 0 if reader.tired else min(MAX_SIMPLER, _repeats(concept, reader))
    simpler = _beneath(concept, around.concepts, reader, steps)
    example = concept.example if steps or not concept.definition else None
    lesson = located(concept.lesson.place_from(here.document_id))
    introduced = f"“{concept.name}” is introduced {lesson}."
    paragraphs = [each.definition for each in (*reversed(simpler), concept) if each.definition]
    paragraphs += [] if concept.definition else [introduced]
    paragraphs += [f"In plain words: {concept.plain}"] if concept.plain else []
    paragraphs += [f"An example, from {example.ref.place}: {example.quote}"] if example else []
    message = _why(choice, here)
    if simpler:
        message += f" This time, start further back, from “{simpler[-1].name}”."
    return Assist(
        message=message,
        concept=Concept(**dict(concept)),
        refresher="\n\n".join(dict.fromkeys(paragraphs)),
        ref=concept.lesson,
        evidence=list(choice.evidence),
        simpler=[Concept(**dict(each)) for each in simpler],
        example=example,
    )


def next_step(place: Place) -> str:
    """The one thing to tell a tired reader."""
    if place.section and 0 < place.section_end.page - place.ref.page <= NEARLY_DONE_PAGES:
        end = place.section_end.end_time or place.section_end.place
        return f"Finish this section, which ends {located(end)}, then take a break."
    return "Finish this page, then take a break."


def _repeats(concept: Concept, reader: Reader) -> int:
    """Count the times beyond the first that this concept was the trouble, or was offered for it."""
    settled = reader.history.last_understood(concept)
    offered = sum(
        offer.concept.id in concept.ids
        and not offer.outcome
        and (not settled or offer.at > settled)
        for offer in reader.offers
    )
    return max(len(reader.history.open_trouble(concept)) - 1, offered)


def _beneath(
    concept: Concept, known: Mapping[str, Concept], reader: Reader, steps: int
) -> list[Concept]:
    found: list[Concept] = []
    while len(found) < steps:
        needs = (known[each] for each in concept.needs if each in known)
        usable = [each for each in needs if each.definition and not reader.understands(each)]
        if not usable:
            break
        found.append(concept := usable[0])
    return found


def _why(choice: Choice, here: Ref) -> str:
    concept = choice.concept
    reliance = f"This page builds on “{concept.name}”"
    if choice.through:
        reliance = f"To follow “{choice.through.name}” you need “{concept.name}”"
    if concept.lesson == here:
        reliance = f"This page introduces “{concept.name}”"
    if not choice.evidence:
        if concept.lesson == here:
            return f"{reliance}. Start from its definition."
        return (
            f"{reliance}, from {concept.lesson.place_from(here.document_id)}. A look back may help."
        )

    last, count = choice.evidence[-1], len(choice.evidence)
    day = last.at.astimezone()
    verb = "seemed" if last.detected else "were"
    times = "" if count == 1 else f" {count} times, most recently"
    book = "" if last.document_id == here.document_id else f" of {last.title}"
    trouble = f"you {verb} stuck{times} {located(cited(last.page, last.label))}{book}"
    if last.checked:
        trouble = "you missed its card" + (f" in {last.title}" if book else "")
    return (
        f"{reliance}, which gave you trouble before: {trouble} on {day.day} {day:%B %Y}. "
        f"It is explained {located(concept.lesson.place_from(here.document_id))}."
    )
