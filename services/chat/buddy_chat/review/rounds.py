"""Groups the answers to cards into rounds, for the timeline."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from buddy_chat.records import SignalRecord
from buddy_shared.contracts.timeline import Happening, Round
from buddy_shared.text.wording import counted

# Time enough to read up on a missed card and carry on.
LONGEST_PAUSE = timedelta(minutes=30)


def rounds_in(signals: Iterable[SignalRecord]) -> list[Round]:
    """Give the newest first."""
    rounds: list[list[SignalRecord]] = []
    latest: dict[str, list[SignalRecord]] = {}
    for answer in sorted((each for each in signals if each.checked), key=lambda each: each.at):
        answers = latest.get(answer.document_id)
        if not answers or answer.at - answers[-1].at > LONGEST_PAUSE:
            answers = latest[answer.document_id] = []
            rounds.append(answers)
        answers.append(answer)
    return [_round(answers) for answers in reversed(rounds)]


def _round(answers: Sequence[SignalRecord]) -> Round:
    passed = [Happening(**dict(each)) for each in answers if each.signal == "understood"]
    return Round(
        document_id=answers[0].document_id,
        title=answers[0].title,
        started_at=answers[0].at,
        summary=f"You passed {len(passed)} of {counted(len(answers), 'card')}.",
        missed=[Happening(**dict(each)) for each in answers if each.signal == "stuck"],
        passed=passed,
    )
