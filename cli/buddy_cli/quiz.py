"""Asks cards in the terminal. A card's name, answer, page and title wait until it is answered."""

from typing import get_args

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.terminal import say
from buddy_shared.contracts.review import MAX_ANSWER_CHARS, Card, Gap, Rating, Review
from buddy_shared.errors import ConflictError

MARKED_BY_BUDDY = ("cloze", "choice", "why")
_RATINGS = {
    key: rating
    for number, rating in enumerate(get_args(Rating), 1)
    for key in (str(number), rating[0], rating)
}


class Quiz:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.passed: dict[str, bool] = {}

    def ask(self, card: Card, heading: str) -> None:
        """After a miss, go on down its prerequisites to the gap."""
        review = self._one(card, heading)
        while review.next:
            review = self._one(review.next, "Something that it rests on")
        if review.gap:
            _show_gap(review.gap)

    def _one(self, card: Card, heading: str) -> Review:
        _show_front(card, heading)
        if card.kind not in MARKED_BY_BUDDY:
            _typed("Recall it, then press Enter: ")
            return self._rated(card)
        answer = _chosen(card.choices) if card.choices else _answer()
        try:
            review = self._send(card, answer=answer)
        except ConflictError as error:
            # No model can mark it now, or the card has changed.
            terminal.warn([str(error)])
            return self._rated(card)
        if review.passed:
            say("Partly right." if review.rating == "hard" else "Right.", "bold green")
        else:
            say("Not quite." if answer else "Here it is.", "bold red")
        if review.feedback:
            say(review.feedback, indent=2)
        _show_back(card)
        if answer and not review.passed and _agrees("Were you right after all? [y/N] "):
            review = self._client.change(
                Review, "PATCH", f"/api/reviews/{review.id}", rating="good"
            )
            self.passed[card.concept_id] = review.passed
        return review

    def _rated(self, card: Card) -> Review:
        _show_back(card)
        prompt = "How did it go? 1 again, 2 hard, 3 good, 4 easy: "
        while not (rating := _RATINGS.get(_typed(prompt).casefold())):
            say("Type 1, 2, 3 or 4.")
        return self._send(card, rating=rating)

    def _send(self, card: Card, **attempt: str) -> Review:
        about = card.model_dump(include={"concept_id", "kind", "walk_id"})
        review = self._client.post_patiently(Review, "/api/reviews", **about, **attempt)
        self.passed[card.concept_id] = review.passed
        return review


def _show_front(card: Card, heading: str) -> None:
    say()
    say(heading, "dim")
    say(card.question, "bold")
    if card.text:
        say(card.text, indent=2)
    for number, choice in enumerate(card.choices, 1):
        say(f"{number}. {choice}", indent=2)


def _show_back(card: Card) -> None:
    quote = card.source.quote if card.source else ""
    for text in dict.fromkeys(filter(None, (card.answer, quote))):
        say(text, indent=2)
    say(terminal.source(card.ref), "dim", indent=2)


def _show_gap(gap: Gap) -> None:
    say()
    say(gap.message, "bold")
    terminal.show_path(gap.path, gap.concept.ref.document_id)


def _answer() -> str:
    while len(answer := _typed("Your answer, or Enter if you do not know: ")) > MAX_ANSWER_CHARS:
        say(f"Keep it to {MAX_ANSWER_CHARS} characters.")
    return answer


def _chosen(choices: list[str]) -> str:
    """A slip of the finger is asked again, and is no miss."""
    known = {"": "", **{each.casefold(): each for each in choices}}
    known |= {str(number): each for number, each in enumerate(choices, 1)}
    while (typed := _typed("Your choice, or Enter if you do not know: ").casefold()) not in known:
        say(f"Type a number from 1 to {len(choices)}.")
    return known[typed]


def _agrees(prompt: str) -> bool:
    return _typed(prompt).casefold() in ("y", "yes")


def _typed(prompt: str) -> str:
    while True:
        try:
            typed = input(prompt).strip()
            typed.encode()
        except UnicodeError:
            say("That is not UTF-8 text. Check the terminal's encoding.")
        else:
            if not terminal.out.is_terminal:
                # No echo has ended the prompt's line.
                say()
            return typed
