"""Runs the examples, as docs/contributing.md#the-docs says, against the Buddy of `make run`."""

import json
import re
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from buddy_profile.weights import load_rules
from buddy_shared.settings import load_settings
from tests.docs.pages import NOT_RUN, PATHS, ROOT, Block, page
from tests.docs.transcripts import Step, steps
from tests.support.lectures import automatic_captions, spoken_words
from tests.support.textbooks import inference_pdf

ADDRESS = "http://127.0.0.1:8765"
SHELLS = ("sh", "console")
# Any other command might never end, change this machine, or reach beyond it.
HARMLESS = re.compile(r"buddy (?!up|serve)|curl |python \w+\.py|source \.venv/bin/activate")
# No command reads these files, so each has a test below.
TRIED_BELOW = (".env", "mcp.json", "my-weights.toml")
# What the examples take the reader to have.
OWN_FILES = {
    "my-textbook.pdf": inference_pdf,
    "week3.srt": lambda: automatic_captions(spoken_words(6)).encode(),
    "week3.mp4": lambda: b"\0\0\0\x18ftypmp42" + bytes(100),
}
END = "\0"


def examples(path):
    return [each for each in page(path).blocks if not each.excused and each.language != "mermaid"]


def commands(path):
    return [step for each in examples(path) if each.language in SHELLS for step in steps(each)]


def runnable(path):
    return [step for step in commands(path) if step.words[0] != "make"]


def files_named(name):
    found = [block.text for path in PATHS for block in examples(path) if block.file == name]
    assert found
    return found


def aimed_at(clone, text):
    assert set(re.findall(r"https?://[^/\s'\"]+", text)) <= {ADDRESS}, text
    return text.replace(ADDRESS, clone.url)


@pytest.mark.parametrize("path", PATHS)
def test_every_example_is_run_or_says_why_not(path):
    used = {word for step in commands(path) for word in step.words}
    for block in examples(path):
        is_tried = block.language in SHELLS or block.file in {*used, *TRIED_BELOW}
        assert is_tried, f"Run this, or follow it with {NOT_RUN!r}:\n{block.text}"
    for step in commands(path):
        if step.words[0] == "make":
            in_ci = re.search(rf"\bmake {step.words[1]}(?![\w-])", (ROOT / ".ci/run").read_text())
            assert step.words == ["make", "run"] or in_ci, f"CI does not run {step.command}"
        else:
            assert HARMLESS.match(step.command), f"Follow {step.command!r} with {NOT_RUN!r}"


@pytest.mark.parametrize("path", [each for each in PATHS if runnable(each)])
def test_the_commands_succeed_and_print_what_is_shown(clone, path):
    script = runnable(path)
    assert all(HARMLESS.match(step.command) for step in script)
    texts = {block.file: block.text for block in examples(path)}
    for word in {word for step in script for word in step.words}:
        if word in texts:
            (clone.folder / word).write_text(aimed_at(clone, texts[word]), encoding="utf-8")
        elif word in OWN_FILES:
            (clone.folder / word).write_bytes(OWN_FILES[word]())

    # The README has its reader do this, and the other pages take it as done.
    lines = [] if path == "README.md" else ["source .venv/bin/activate"]
    lines += [f"{aimed_at(clone, step.command)}\nprintf '\\0'" for step in script]
    ran = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", "\n".join(lines)],
        cwd=clone.folder,
        env=clone.env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    *outputs, rest = ran.stdout.split(END)
    assert ran.returncode == 0, f"{script[len(outputs)].command}\n{rest}\n{ran.stderr}"
    for step, output in zip(script, outputs, strict=True):
        assert step.missing_from(output) is None, f"{step.command}\n{output}"


async def test_each_mcp_configuration_reaches_the_sample(clone):
    for text in files_named("mcp.json"):
        filled_in = aimed_at(clone, text).replace("/path/to/.venv", sys.prefix)
        server = json.loads(filled_in)["mcpServers"]["buddy"]
        target = server.get("url") or StdioServerParameters(
            **server, env=clone.env, cwd=clone.folder
        )
        async with Client(target) as client:
            reply = await client.call_tool(
                "prerequisites", {"concept": "harmonic", "document": "sound"}
            )
        assert "fundamental" in str(reply.structured_content)


def test_each_line_of_an_env_file_takes_effect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in files_named(".env"):
        (tmp_path / ".env").write_text(text)
        settings = load_settings()
        for variable, value in (line.split("=") for line in text.splitlines()):
            assert str(getattr(settings, variable.removeprefix("BUDDY_").lower())) == value


def test_a_file_of_weights_takes_effect(tmp_path):
    for text in files_named("my-weights.toml"):
        (tmp_path / "weights.toml").write_text(text)
        assert load_rules(tmp_path / "weights.toml") != load_rules()


@pytest.mark.parametrize(
    ("output", "missing"),
    [
        ("2 + 2 (p. 1)\nIt is 4.\nand\nDone.", None),
        ("It is 4.\nDone. Or not.", "Done."),
        ("Done.\nIt is 4.", "Done."),
        ("It is 4\nDone.", "It is …."),
    ],
)
def test_the_lines_shown_must_be_printed_whole_and_in_order(output, missing):
    (step,) = steps(Block("console", "", "$ sum '2\n+ 2'\nIt is ….\nDone.\n", excused=False))
    assert step == Step("sum '2\n+ 2'", ["It is ….", "Done."])
    assert step.missing_from(output) == missing
