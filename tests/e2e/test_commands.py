import json
import subprocess
from importlib.metadata import version

from tests.support.buddy import COMMAND, free_port
from tests.support.textbooks import inference_pdf


def test_a_book_is_added_listed_asked_about_and_removed(buddy, tmp_path):
    (path := tmp_path / "my trials.pdf").write_bytes(inference_pdf())
    added = buddy.cli("add", path)
    assert (added.returncode, "Garden Trials is ready: 6 pages" in added.stdout) == (0, True)
    assert all(stage in added.stderr for stage in ("parse", "index", "concepts", "embed"))
    assert "Garden Trials" in buddy.cli("list").stdout

    asked = buddy.cli("ask", "What is a p-value?").stdout
    assert "A p-value is the probability" in asked
    assert "Garden Trials, p. 3 (page 4 of the file)" in asked
    assert "4 Weather" in buddy.cli("search", "frost", "-d", "garden").stdout
    assert "Needs: null hypothesis" in buddy.cli("concepts", "trials", "--label", "3").stdout
    buddy.cli("stuck", "--label", "2")
    assert "gave you trouble before" in buddy.cli("stuck", "--page", "6").stdout
    assert "null hypothesis: stuck 1 time (Garden Trials, p. 2)" in buddy.cli("timeline").stdout
    buddy.cli("understood", "--label", "2")
    assert "Resolved\n  null hypothesis" in buddy.cli("timeline").stdout
    assert "2 Doubt" in buddy.cli("where", "--page", "3").stdout
    assert "Did you mean 'p-value'?" in buddy.cli("links", "p-valeu").stderr

    assert buddy.cli("remove", "garden", input="n\n").returncode == 1
    assert buddy.cli("remove", "garden", "--yes").returncode == 0
    assert json.loads(buddy.cli("list", "--json").stdout) == {"documents": []}


def test_each_bad_file_is_named_with_its_cause_and_the_good_one_goes_in(buddy, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "cut.pdf").write_bytes(inference_pdf()[:900])
    (tmp_path / "good.txt").write_text("Bees hum all day.")
    names = ("empty.txt", "absent.txt", "cut.pdf", "good.txt")
    result = buddy.cli("add", "--json", *(tmp_path / name for name in names))
    assert result.returncode == 1
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == [
        "failed",
        "ready",
    ]
    empty, absent, cut = [line for line in result.stderr.splitlines() if line.startswith("Error")]
    assert ("is empty" in empty, "No such file" in absent, "cut short" in cut) == (True,) * 3


def test_a_documents_words_are_not_markup_or_terminal_codes(buddy):
    buddy.add("[red]odd.txt", b"The [bold]bees[/oops] hum \x1b[2J all day.")
    shown = buddy.cli("search", "bees").stdout
    assert "[bold]bees[/oops]" in shown
    assert "\x1b" not in shown


def test_doctor_lists_the_services(buddy):
    result = buddy.cli("doctor", "--json")
    assert (result.returncode, json.loads(result.stdout)["services"]["graph"]) == (0, "ok")


def test_with_buddy_stopped_the_remedy_is_given():
    url = f"http://127.0.0.1:{free_port()}"
    result = subprocess.run([*COMMAND, "list", "--url", url], capture_output=True, text=True)
    assert result.returncode == 1
    assert "Start it with `buddy up`" in result.stderr


def test_the_version_is_printed():
    result = subprocess.run([*COMMAND, "--version"], capture_output=True, text=True)
    assert result.stdout == f"buddy {version('buddy-reader')}\n"
