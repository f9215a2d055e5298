import pytest

from buddy_shared.errors import SetupError
from buddy_shared.settings import load_settings


def test_flags_beat_variables_which_beat_the_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfBUDDY_PORT=1001\r\nBUDDY_SPACE=Anna\r\nOTHER=1")
    assert (load_settings().port, load_settings().space) == (1001, "anna")
    monkeypatch.setenv("BUDDY_PORT", "1002")
    assert load_settings(port=None).port == 1002
    assert load_settings(port=1003).port == 1003


def test_a_bad_setting_is_named_as_the_user_gave_it(monkeypatch):
    with pytest.raises(SetupError, match="--port cannot be 0"):
        load_settings(port=0)
    monkeypatch.setenv("BUDDY_PARSE_SECONDS", "soon")
    with pytest.raises(SetupError, match="BUDDY_PARSE_SECONDS cannot be 'soon'"):
        load_settings()
