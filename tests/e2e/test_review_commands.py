"""`buddy review`, `anki` and `notes`."""

import json

import pytest
from typer.testing import CliRunner

from buddy_cli import quiz
from buddy_cli.main import app
from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE, SAMPLE_PAGE


@pytest.fixture
def run(buddy):
    def run(*words, typing=()):
        place = ["--url", buddy.url, "--space", buddy.space]
        typed = "".join(f"{line}\n" for line in typing)
        result = CliRunner().invoke(app, [*map(str, words), *place], input=typed)
        return result.output if result.exit_code == 0 else f"Error: {result.exception}"

    return run


@pytest.fixture
def sit(run, monkeypatch):
    """Runs a round in which `reply` is given each card, and the prompt."""

    def sit(reply, *words):
        shown, show = [], quiz._show_front
        monkeypatch.setattr(quiz, "_show_front", lambda c, h: (shown.append(c), show(c, h)))
        monkeypatch.setattr("builtins.input", lambda prompt: reply(shown[-1], prompt))
        return run("review", *words)

    return sit


def lacking(*names):
    def reply(card, prompt):
        if prompt.startswith("How did it go"):
            return "1" if card.name in names else "3"
        return "" if card.name in names else card.answer

    return reply


@pytest.fixture
def stuck(buddy, book):
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")


def test_nothing_gives_the_answer_away_and_the_end_of_input_records_nothing(run, stuck):
    shown = run("review")
    assert ("_____" in shown, "Stopped." in shown) == (True, True)
    assert "p-value" not in shown
    assert "Garden Trials" not in shown
    assert [each["name"] for each in json.loads(run("review", "--json"))["cards"]] == ["p-value"]


def test_a_typed_answer_passes_and_the_timeline_says_how(run, stuck):
    shown = run("review", "garden", typing=["x" * 3000, "P-values"])
    for part in ("Keep it to", "Right.", "Trials, p. 3", "passed 1 of 1", "Nothing is due until"):
        assert part in shown
    assert "Resolved\n  p-value: passed its card" in run("timeline")


def test_a_mark_is_overruled_before_any_walk_begins(buddy, book, run, stuck):
    shown = run("review", typing=["observed significance", "y"])
    assert ("Not quite." in shown, "rests on" in shown) == (True, False)
    assert len(buddy.get(f"/api/documents/{book['id']}/grasp")["understood"]) == 1


def test_a_miss_is_followed_to_the_gap_and_its_reading_path(run, sit, stuck):
    shown = sit(lacking("p-value", "null hypothesis"))
    assert "1. p. 2: 2 Doubt\n   null hypothesis\n2. p. 3" in shown
    assert "null hypothesis: missed its card" in run("timeline")
    assert "you missed its card" in run("stuck", "--page", P_VALUE_PAGE)


def test_ctrl_c_in_a_walk_keeps_what_was_answered(buddy, sit, stuck):
    def reply(card, _):
        if card.walk_id:
            raise KeyboardInterrupt
        return ""

    assert "Stopped. You passed 0 of 1 card." in sit(reply)
    assert buddy.get("/api/cards")["concepts"][0]["reviews"] == 1


def test_every_kind_of_card_is_answered_and_a_slip_is_asked_again(buddy, book, sit):
    buddy.post(f"/api/documents/{book['id']}/annotations", page=NULL_PAGE, quote="null hypothesis")
    kinds, slipped = set(), set()

    def reply(card, prompt):
        kinds.add(card.kind)
        if prompt.startswith(("Your choice", "How did it go")) and prompt not in slipped:
            slipped.add(prompt)
            return "99"
        if card.choices:
            return str(card.choices.index(card.answer) + 1)
        return "g" if prompt.startswith("How did it go") else card.answer

    for _ in range(3):
        buddy.signal(buddy.session(book), NULL_PAGE, "stuck")
        assert "You passed 1 of 1" in sit(reply)
    assert kinds == {"cloze", "choice", "meaning"}


def test_readiness_is_asked_about_and_then_told(run, sit, book):
    assert "go with --ready" in run("review", "--page", 2)
    assert "Say which page" in run("review", "--ready")
    assert json.loads(run("review", "--ready", "--label", 3, "--json"))["verdict"] == "unsure"
    shown = sit(lacking("null hypothesis"), "--ready", "--label", 3)
    assert "go over “null hypothesis” on p. 2" in shown
    assert "null hypothesis: missed (p. 2)" in shown


def test_cards_are_written_for_anki_once_there_are_some(buddy, book, run, tmp_path):
    assert "no cards yet" in run("review")
    assert "no cards yet" in run("anki", tmp_path)
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")
    told = json.loads(run("anki", file := tmp_path / "cards.txt", "-d", "garden", "--json"))
    assert told["cards"] == len(buddy.get("/api/cards")["concepts"][0]["cards"])
    assert file.read_text().count("\tBuddy::Garden Trials\t") == told["cards"]
    assert "--force" in run("anki", file)
    assert "Wrote" in run("anki", file, "--force")


def test_notes_are_in_reading_order_and_an_edited_one_is_kept(buddy, book, run, tmp_path):
    def mark(page, **marking):
        buddy.post(f"/api/documents/{book['id']}/annotations", page=page, **marking)

    mark(NULL_PAGE, note="Fifth")
    mark(SAMPLE_PAGE, note="Fourth")
    mark(SAMPLE_PAGE, quote="population", occurrence=2, note="Third")
    mark(SAMPLE_PAGE, quote="We can seldom measure", note="Second")
    mark(SAMPLE_PAGE, quote="population", note="First")
    assert "notes written" in run("notes", "--to", tmp_path)
    folder = tmp_path / "Garden Trials"
    marked = (folder / "Highlights and notes.md").read_text()
    places = [marked.index(each) for each in ("First", "Second", "Third", "Fourth", "Fifth")]
    assert places == sorted(places)
    assert "[[./Concepts/p-value|" in (folder / "Mind map.md").read_text()
    assert "First" in (folder / "Concepts/population.md").read_text()
    note = folder / "Concepts/null hypothesis.md"
    assert "- [[./p-value|p-value]]" in note.read_text().partition("## Needed by")[2]
    assert "nothing to write" in run("notes", "--to", tmp_path)

    note.write_text("My own words.")
    run("stuck", "--page", NULL_PAGE)
    assert "Kept your version of Concepts/null hypothesis.md" in run("notes", "--to", tmp_path)
    assert note.read_text() == "My own words."
    run("notes", "--to", tmp_path, "--force")
    assert 'standing: "still hard"' in note.read_text()


def test_a_life_log_has_no_notes(stocked, run, tmp_path):
    assert "is a life log" in run("notes", "life.jsonl", "--to", tmp_path)
