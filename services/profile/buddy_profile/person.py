"""Who someone is, from what they have said of themselves and what they have read."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from buddy_profile.entries import QUOTES, quotes
from buddy_profile.life import Life
from buddy_profile.reading import Idea, Moment, standings
from buddy_profile.signals.people import by_person
from buddy_profile.windows import YEAR_DAYS, before
from buddy_profile.wording import quoted
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.profile import NOT_ENOUGH, Aspect, Evidence, Person, Report, Trait
from buddy_shared.contracts.records import Relation
from buddy_shared.text.wording import capitalised, counted, dated, listed, times

MAX_TRAITS = 20
IN_BRIEF = 5
# A concept on one page may have been passed over. One on several was worked with.
MIN_PAGES = 2
TELL_OF_A_SKILL = "To add one, say something like “I am good at welding”."


@dataclass(frozen=True)
class Heading:
    """Traits that the summary gives together."""

    aspect: Aspect
    label: str
    traits: list[Trait]


def describe(
    life: Life, facts: Sequence[KnownFact], owner: Sequence[str], aspect: Aspect | None
) -> Report:
    """Take the owner's facts that hold, the latest first."""
    facts = [each for each in facts if not each.ends]
    moments = [each for each in life.moments if not life.asked or each.day <= life.asked]
    skills, learning = _tied(facts, "HAS_SKILL"), _tied(facts, "PURSUING", ["Skill"])
    understood, met, confusing = _concepts(moments)
    aims = _distinct(_aims(life) or _stated(facts, "goal"))
    people = _distinct([*_tied(facts, "KNOWS", kind="Person"), *_contacts(life)])
    job = _attribute(facts, "job", "Occupation")
    employer = _attribute(facts, "employer", "Organization")
    home = _attribute(facts, "home", "Place")
    likes, struggles = _stated(facts, "preference"), _struggles(facts)
    pastimes, habits = _tied(facts, "DOES"), _stated(facts, "habit")
    about = _stated(facts, "identity", but=("job", "employer", "home"))
    headings = [
        Heading("identity", "Work", job),
        Heading("identity", "Employer", employer),
        Heading("identity", "Home", home),
        Heading("identity", "In your words", about),
        Heading("skills", "Skills", skills),
        Heading("skills", "Learning", learning),
        Heading("skills", "Reading", _books(moments)),
        Heading("skills", "Concepts understood", understood),
        Heading("skills", "Concepts read without trouble", met),
        Heading("skills", "Still confusing", confusing),
        Heading("skills", "Struggles", struggles),
        Heading("goals", "Goals", aims),
        Heading("people", "People", people),
        Heading("habits", "Pastimes", pastimes),
        Heading("habits", "Habits", habits),
        Heading("preferences", "Preferences", likes),
    ]
    headings = [each for each in headings if each.traits]
    if not headings:
        summary = (
            f"There is {NOT_ENOUGH} for a profile: the space {life.space!r} has nothing on its "
            "owner's work, home, people or tastes, and no reading. Tell Buddy about yourself, "
            "import a diary, or read a book in it. If an imported chat names its speakers, say "
            "which is you with `buddy owner NAME`."
        )
        return Report(summary=summary, enough=False, as_of=life.as_of, findings=[])

    asked = [each for each in headings if each.aspect == aspect]
    person = Person(
        id=life.id_for("person"),
        name=next((each for each in owner if "@" not in each), life.space),
        description=" ".join(_line(each, 3) for each in (asked or headings)[:6]),
        evidence=[q for each in asked or headings for q in each.traits[0].evidence[:1]][:QUOTES],
        knows_about=_distinct([*skills, *understood, *learning, *met], 2 * MAX_TRAITS),
        seeks=aims,
        knows=people,
        has_occupation=next(iter(job), None),
        works_for=next(iter(employer), None),
        home_location=next(iter(home), None),
        likes=likes,
        habits=_distinct([*pastimes, *habits]),
        struggles_with=_distinct([*confusing, *struggles]),
    )
    as_of = dated(life.as_of or life.today)
    lines = [f"From your records and reading, as of {as_of}:"]
    if aspect and not asked:
        lines = [f"There is {NOT_ENOUGH} about your {aspect} as of {as_of}. This much is known:"]
    elif aspect == "skills" and not person.knows_about:
        # Alone, what someone struggles with would read as a list of their skills.
        lines = [f"As of {as_of}, your records name no skill. {TELL_OF_A_SKILL} The nearest is:"]
        asked = [each for each in headings if each.traits in (job, pastimes)] + asked
    lines += [f"- {_line(each, MAX_TRAITS if asked else IN_BRIEF)}" for each in asked or headings]
    enough = bool(asked or not aspect)
    return Report(summary="\n".join(lines), enough=enough, as_of=life.as_of, findings=[person])


def _line(heading: Heading, most: int) -> str:
    names = [each.name for each in heading.traits]
    in_sentences = (
        any(" " in each and each.endswith(".") for each in names[:most])
        or heading.aspect == "goals"
    )
    shown = [quoted(each, 120) for each in names] if in_sentences else names
    return f"{heading.label}: {listed(shown, most)}."


def _distinct(traits: Iterable[Trait], most: int = MAX_TRAITS) -> list[Trait]:
    first: dict[str, Trait] = {}
    for each in traits:
        first.setdefault(each.name.casefold(), each)
    return list(first.values())[:most]


def _trait(name: str, facts: Sequence[KnownFact], kind: str = "Thing") -> Trait:
    said = f"On {dated(facts[0].valid_from.date())} you said {quoted(facts[0].text, 200)}."
    evidence: Evidence = list({each.quote: each.citation for each in facts[:QUOTES]}.values())
    return Trait(type=kind, name=name, description=said, evidence=evidence)


def _tied(
    facts: Sequence[KnownFact], relation: Relation, nodes: Collection[str] = (), kind: str = "Thing"
) -> list[Trait]:
    """Give what the facts tie the owner to, the most often mentioned first."""
    named: dict[str, tuple[str, list[KnownFact]]] = {}
    for fact in facts:
        for tie in fact.ties:
            if tie.relation == relation and (not nodes or tie.kind in nodes):
                named.setdefault(tie.name.casefold(), (tie.name, []))[1].append(fact)
    ranked = sorted(named.values(), key=lambda each: -len(each[1]))[:MAX_TRAITS]
    return [_trait(name, saying, kind) for name, saying in ranked]


def _stated(facts: Sequence[KnownFact], category: str, but: Collection[str] = ()) -> list[Trait]:
    found = [each for each in facts if each.category == category and each.attribute not in but]
    return _distinct(
        _trait(f"{each.text.rstrip('.')}.", [each]) for each in found[: 10 * MAX_TRAITS]
    )


def _struggles(facts: Sequence[KnownFact]) -> list[Trait]:
    """These stay in the person's own words: a label such as "anxiety" would read as a diagnosis."""
    found = [each for each in facts if any(tie.relation == "STRUGGLES_WITH" for tie in each.ties)]
    return _distinct(_trait(f"{each.text.rstrip('.')}.", [each]) for each in found)


def _attribute(facts: Sequence[KnownFact], attribute: str, kind: str) -> list[Trait]:
    saying = [each for each in facts if each.attribute == attribute]
    return [_trait(each.value or each.text.rstrip("."), saying, kind) for each in saying[:1]]


def _aims(life: Life) -> list[Trait]:
    return [
        Trait(
            name=aim.text,
            description=f"You set this goal on {dated(aim.stated.day)}: {quoted(aim.text, 200)}.",
            evidence=quotes([aim.stated, *aim.revisits[::-1]]),
        )
        for aim in reversed(life.aims(life.asked or _last(life)))
    ]


def _contacts(life: Life) -> list[Trait]:
    last = life.asked or _last(life)
    people = list(by_person(life.between(before(last, YEAR_DAYS), last)).items())
    return [
        Trait(
            type="Person",
            name=name,
            description=f"You were in touch with {name} {times(len(met))} in a year, "
            f"last on {dated(met[-1].day)}.",
            evidence=quotes(met[::-1], about="people"),
        )
        for name, met in people[:MAX_TRAITS]
        if len(met) > 1
    ]


def _last(life: Life) -> date:
    """What was said to Buddy after the log's end counts too."""
    said = (each.day for each in reversed(life.entries) if each.shows.prose)
    return next(said, life.as_of or life.today)


def _books(moments: Sequence[Moment]) -> list[Trait]:
    cited = [each.citation for each in reversed(moments) if each.what == "read" and each.citation]
    pages = Counter(title for title, _ in dict.fromkeys((c.ref.title, c.ref.page) for c in cited))
    return [
        Trait(
            name=f"{title} ({counted(count, 'page')})",
            description="",
            evidence=[next(c for c in cited if c.ref.title == title)],
        )
        for title, count in pages.items()
    ]


def _concepts(moments: Sequence[Moment]) -> tuple[list[Trait], list[Trait], list[Trait]]:
    """Give those that the reader has understood, has only read of, and is still stuck on."""
    spoken = standings(moments)
    pages: dict[Idea, dict[tuple[str, int], Moment]] = {}
    for moment in moments:
        for idea in moment.ideas if moment.what == "read" else ():
            pages.setdefault(idea, {})[moment.document_id, moment.page] = moment
    for each in spoken:
        pages.pop(each.idea, None)
    often = sorted(pages, key=lambda idea: (not idea.lesson, -len(pages[idea])))
    studied = [each for each in often if each.lesson or len(pages[each]) >= MIN_PAGES]
    met = [
        _concept(
            idea,
            [*pages[idea].values()][-1],
            f"read of it on {counted(len(pages[idea]), 'page')} without trouble, last",
        )
        for idea in studied[:MAX_TRAITS]
    ]
    return (
        _distinct(_concept(e.idea, e.last, "understood it") for e in spoken if not e.is_open),
        _distinct(met),
        _distinct(_concept(e.idea, e.last, "were stuck on it") for e in spoken if e.is_open),
    )


def _concept(idea: Idea, moment: Moment, what: str) -> Trait:
    told = f"you {what} at {moment.place}, on {dated(moment.day)}"
    return Trait(
        type="DefinedTerm",
        name=idea.name,
        description=f"{capitalised(idea.name)}: {told}.",
        evidence=[idea.lesson] if idea.lesson else quotes([moment]),
    )
