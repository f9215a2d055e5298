"""What the sentences of one record show, taken together."""

import re
from collections.abc import Sequence

from buddy_profile.observations import Observation, Tone
from buddy_profile.observing.classifier import Scores
from buddy_profile.observing.durations import told_minutes
from buddy_profile.observing.features import features
from buddy_profile.observing.lexicon import sets
from buddy_profile.observing.parts import Parts
from buddy_profile.observing.people import anonymous, people_in

# In cross-validation, precision and recall meet a little under 0.
ENOUGH = -0.15
# For a lesson in what is known to be a reflection.
LIKELY = -0.45
# For aims and news of them, which other records can bear out.
POSSIBLE = -0.7
# For a reflection or a milestone in an entry that its writer filed as something else.
SURE = 0.5
# What each reason for doubt takes from a score.
DOUBT = 0.35
# Embeddings tell "slept well" from "slept badly" less surely than the words do.
WORD_VOTE = 0.3

_QUOTED = ("workout", "rest", "contact", "bond", "reflection", "learning", "milestone")
_IN_COMPANY = re.compile(r"\b(?:with|alongside) (?:my |[A-Z])|^\w+(?: \w+)? and I\b(?!')")
_OWN_DEEDS = ("workout", "learning", "milestone")
_NOT_DONE = {"skipped", "future", "watched", "bought", "asking", "not sport", "of another", "study"}
_OFF_DUTY = {"kin", "friend", "outing", "met", "warm", "strained"}
_FILED = ("activity", "reflection", "milestone")
# "Took 40 minutes." goes on from the sentence before.
_HOW_LONG = re.compile(r"(?:it |that )?(?:took|lasted|about|around|just|only|\d)", re.IGNORECASE)


class Prose:
    """A record's own sentences, each with its scores less the reasons to doubt them."""

    def __init__(self, parts: Parts, scores: Sequence[Scores]) -> None:
        self._parts = parts
        self._scored = [
            (text, {label: score - _doubt(label, text, parts) for label, score in each.items()})
            for text, each in zip(parts.sentences, scores, strict=True)
        ]

    def observation(self) -> Observation:
        workouts = self._showing("workout")
        meetings = [text for text in self._showing("contact") if _has_someone(text)]
        meetings += [text for text in workouts if _IN_COMPANY.search(text) and people_in(text)]
        reflection = self._is("reflection")
        bond = self._tone("bond")
        seen = Observation(
            prose=self._parts.prose,
            minutes=max(filter(None, map(self._minutes, workouts)), default=None),
            workout=bool(workouts),
            rest=self._tone("rest"),
            contact=bool(meetings),
            people=list(dict.fromkeys(name for text in meetings for name in people_in(text))),
            bond=bond if bond and any(map(_has_someone, self._parts.sentences)) else 0,
            reflection=reflection,
            lesson=reflection and bool(self._showing("lesson", LIKELY)),
            learning=any(map(_is_study, (scores for _, scores in self._scored))),
            milestone=self._is("milestone"),
            aims=self._possible("aim"),
            updates=self._possible("update"),
        )
        where = {label: self._best(label) for label in _QUOTED if getattr(seen, label)}
        return seen.model_copy(update={"where": {k: text for k, text in where.items() if text}})

    def _best(self, label: str) -> str:
        if len(self._scored) < 2:
            return ""
        text, scores = max(self._scored, key=lambda each: each[1][label])
        return text if scores[label] > LIKELY else ""

    def _showing(self, label: str, enough: float = ENOUGH) -> list[str]:
        return [text for text, scores in self._scored if scores[label] > enough]

    def _is(self, label: str) -> bool:
        record = self._parts.record
        if self._parts.prose and label in (record.type, *record.tags):
            return True
        return bool(self._showing(label, SURE if record.type in _FILED else ENOUGH))

    def _tone(self, label: str) -> Tone:
        """Each sentence on the subject has a say, and the word lists a vote of their own."""
        leanings = [
            scores["tone"] + WORD_VOTE * (("up" in _cues(text)) - ("down" in _cues(text)))
            for text, scores in self._scored
            if scores[label] > ENOUGH
        ]
        return 0 if not leanings else 1 if sum(leanings) > 0 else -1

    def _possible(self, label: str) -> dict[str, float]:
        """What reads more like a deed done is seldom an aim, or news unless it says so."""
        found = {}
        for text, each in self._scored:
            is_deed = max(each[deed] for deed in _OWN_DEEDS) > max(ENOUGH, each[label])
            is_told_as_news = label == "update" and "progress" in _cues(text)
            if (score := each[label] - 2 * DOUBT * (is_deed and not is_told_as_news)) > POSSIBLE:
                found[text] = round(score, 2)
        return found

    def _minutes(self, workout: str) -> int | None:
        sentences = self._parts.sentences
        following = "".join(sentences[sentences.index(workout) + 1 :][:1])
        return told_minutes(f"{workout} {following}" if _HOW_LONG.match(following) else workout)


def _doubt(label: str, sentence: str, parts: Parts) -> float:
    """Few sentences in a life show anything, far fewer than among the examples."""
    if label == "tone":
        return 0
    cues = _cues(sentence)
    anchors = sets("anchors").get(label, cues)
    is_yours = "you" in cues and "me" not in cues
    is_anothers = label in _OWN_DEEDS and "of another" in cues and not cues & {"with", "together"}
    reasons = [not cues & anchors, is_yours, is_anothers, "question" in cues, parts.is_talk]
    return DOUBT * (sum(reasons) + _against(label, sentence))


def _against(label: str, sentence: str) -> int:
    """Count what the wording says against a label, whatever the subject. Below 0, it is for it."""
    cues = _cues(sentence)
    was_dropped = "skipped" in cues and "anyway" not in cues
    if label == "workout":
        is_logged = "sport" in cues and not cues & _NOT_DONE and bool(told_minutes(sentence))
        is_figurative = "idiom" in cues and "sport" not in cues
        return 2 * (was_dropped or is_figurative) + _is_ahead(cues) - is_logged
    if label == "learning":
        return was_dropped + _is_ahead(cues)
    if label == "contact":
        return 2 * bool(cues & {"work", "colleague"} and not cues & _OFF_DUTY)
    return 0


def _is_ahead(cues: frozenset[str]) -> bool:
    return "future" in cues and "past" not in cues


def _is_study(scores: Scores) -> bool:
    """To speak of an aim to learn, or of a lesson in life, is not to have studied."""
    return scores["learning"] > max(ENOUGH, scores["aim"], scores["update"], scores["lesson"])


def _has_someone(text: str) -> bool:
    return "person" in _cues(text)


def _cues(text: str) -> frozenset[str]:
    return features(anonymous(text)).cues
