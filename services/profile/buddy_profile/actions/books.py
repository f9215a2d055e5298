"""Steps for Reading Mastery."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from buddy_profile.actions.step import Step
from buddy_profile.life import Life
from buddy_profile.reading import Moment, standings
from buddy_profile.windows import Window
from buddy_shared.text.wording import counted, dated, listed

MAX_CONFUSIONS = 3
MAX_BOOKS = 2
RECALLED = 3


def confusions(life: Life, window: Window) -> Iterator[Step]:
    """One step for each place at which the reader is stuck, the most stubborn first."""
    still_open = [each for each in standings(life.moments, window.last) if each.is_open]
    still_open.sort(key=lambda each: -len(each.stuck))
    places = dict.fromkeys((each.last.document_id, each.last.page) for each in still_open)
    for place in list(places)[:MAX_CONFUSIONS]:
        here = [each for each in still_open if (each.last.document_id, each.last.page) == place]
        first, last = here[0], here[0].last
        what = "missed its card" if last.checked else "were stuck there"
        how, traces = f"You {what} on {dated(last.day)}.", list(first.stuck[::-1])
        if (lesson := first.idea.lesson) and (lesson.ref.document_id, lesson.ref.page) != place:
            start = lesson.ref.place_from(last.document_id)
            how += f" Start from {start}, which explains “{first.idea.name}”."
            traces.insert(1, replace(last, citation=lesson))
        names = listed(f"“{each.idea.name}”" for each in here[:RECALLED])
        then = (
            "Then try the card again, in Review." if last.checked else "If it clicks, tell Buddy."
        )
        yield Step(f"Reread {last.place} for {names}", f"{how} {then}", 20, traces)


def onward(life: Life, window: Window) -> Iterator[Step]:
    for pages in _books(life, window):
        if ref := pages[0].onward:
            read = counted(len({each.page for each in pages}), "page")
            how = f"You have read {read} of it lately, last on {dated(pages[0].day)}."
            yield Step(f"Go on with {ref.title} from {ref.place}", how, 30, pages)


def recall(life: Life, window: Window) -> Iterator[Step]:
    known = standings(life.moments, window.last)
    # What is in doubt has a step of its own, and what a card has checked needs none.
    settled = {each.idea for each in known if each.is_open or each.last.checked}
    for pages in _books(life, window)[:1]:
        met = Counter(idea for page in pages for idea in page.ideas if idea not in settled)
        ideas = sorted(met, key=lambda idea: (not idea.lesson, -met[idea]))[:RECALLED]
        if ideas:
            lessons = [replace(pages[0], citation=each.lesson) for each in ideas if each.lesson]
            yield Step(
                f"Explain {listed(f'“{each.name}”' for each in ideas)} from memory",
                "They come up most on the pages that you have read. Check yourself against the "
                "book, and mark what you could not explain.",
                10,
                lessons or pages,
            )
        if len(pages) > 1 and (cited := pages[0].citation):
            yield Step(
                f"Sum up what you have read of {cited.ref.title}",
                f"Skim back from {cited.ref.place}, and write three sentences in a note. What is "
                "hard to put into words is worth asking Buddy about.",
                15,
                pages,
            )


def _books(life: Life, window: Window) -> list[list[Moment]]:
    """Give the pages met in each of the latest books, the latest first."""
    books: dict[str, list[Moment]] = {}
    for moment in reversed(life.read_within(window)):
        books.setdefault(moment.document_id, []).append(moment)
    read = ([each for each in met if each.what == "read"] or met for met in books.values())
    return list(read)[:MAX_BOOKS]
