"""The files that a user edits mean the same however they were saved, or say what is wrong."""

import re
from pathlib import Path

import pytest

from buddy_extract.concepts.model import SHIPPED, load_weights
from buddy_profile.weights import load_rules
from buddy_shared.errors import SetupError
from buddy_shared.settings import load_settings

ENV = "# Réglages\nBUDDY_PORT=9001\nOTHER=déjà\nBUDDY_AGENTS_WRITE=false\n"
SAVINGS = pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")],
)


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    def loaded(content):
        (tmp_path / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
        settings = load_settings()
        return settings.port, settings.agents_write

    monkeypatch.chdir(tmp_path)
    return loaded


@SAVINGS
def test_an_env_file_is_the_same_however_it_was_saved(loaded, encoding, line_end):
    assert loaded(ENV.replace("\n", line_end).encode(encoding)) == (9001, False)


def test_an_env_file_may_be_typed_loosely(loaded):
    typed = "\n  export buddy_port = '9001'  # mine\n \n# BUDDY_PROT\nBUDDY_AGENTS_WRITE=\"No\""
    assert loaded(typed) == (9001, False)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"BUDDY_PORT: 9001", "Line 2 .* Write it as BUDDY_PORT=value"),
        (b"set BUDDY_PORT=9001", "Line 2 .* cannot be read"),
        (b'BUDDY_LLM_API_KEY="secret', "Line 2 .* cannot be read"),
        (b"BUDDY_LLM_APIKEY=secret", "Line 2 .* Write BUDDY_LLM_API_KEY"),
        ("BUDDY_LLM_API_KEY=“secret”".encode(), "Line 2 .* curly quotes"),
        ("BUDDY_DATA=/srv/bücher".encode("latin-1"), "Line 2 .* not UTF-8"),
        ("BUDDY_PORT=9001".encode("utf-16-le"), "more than one encoding"),
    ],
)
def test_a_line_that_would_be_lost_or_misread_is_named(loaded, line, reason):
    with pytest.raises(SetupError, match=reason) as refusal:
        loaded(b"OTHER=1\n" + line + b"\n")
    assert "secret" not in str(refusal.value)


def test_the_compose_files_variables_may_share_the_env_file(loaded):
    compose = (Path(__file__).parents[2] / "docker-compose.yml").read_text()
    names = re.findall(r"\$\{(BUDDY_\w+)", compose)
    assert names
    assert loaded(ENV + "".join(f"{name}=\n" for name in names)) == (9001, False)


def test_a_virtual_environment_named_env_is_no_settings_file(tmp_path, monkeypatch):
    (tmp_path / ".env").mkdir()
    monkeypatch.chdir(tmp_path)
    assert load_settings().port == 8765


@SAVINGS
def test_weights_are_the_same_however_they_were_saved(tmp_path, encoding, line_end):
    def saved(name, text):
        (tmp_path / name).write_bytes(text.replace("\n", line_end).encode(encoding))
        return tmp_path / name

    rules = load_rules(saved("own.toml", "# Réglages\n[Weights]\nREST =\xa00.9\n"))
    assert rules.weights == load_rules().weights | {"rest": 0.9}
    assert load_weights(saved("own.json", SHIPPED.read_text())) == load_weights()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [('"quoted"', '"qouted"', "'qouted' is no feature"), ('"bias": ', '"bias": ,', "line 3")],
)
def test_a_fault_in_the_concept_weights_is_named(tmp_path, old, new, reason):
    (path := tmp_path / "own.json").write_text(SHIPPED.read_text().replace(old, new))
    with pytest.raises(SetupError, match=f"BUDDY_CONCEPT_WEIGHTS.*{reason}"):
        load_weights(path)
