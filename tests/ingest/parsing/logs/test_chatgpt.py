import io
import json
import zipfile

import pytest

from buddy_shared.contracts.records import OWNER
from buddy_shared.errors import InvalidError
from buddy_shared.text.voices import voices

NOON = 1709294400


def said(role, *parts, at=NOON, **more):
    content = {"content_type": "text", "parts": parts}
    return {"author": {"role": role}, "content": content, "create_time": at} | more


def chat(*messages, **more):
    nodes = {str(n): {"parent": str(n - 1), "message": m} for n, m in enumerate([None, *messages])}
    return {"id": "c1", "title": "Bikes", "create_time": NOON, "mapping": nodes} | more


def texts(log):
    return [record.text for record in log.records]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    return data.getvalue()


def test_a_round_holds_only_what_the_two_said(read):
    conversation = chat(
        said("system", "Be brief.", at=None),
        said("user", "About me", metadata={"is_visually_hidden_from_conversation": True}),
        said("user", {"content_type": "image_asset_pointer"}, "I ride this.", at=NOON + 5.25),
        said("assistant", "search('bike')", recipient="web"),
        said("tool", "Results"),
        said("assistant", "Nice.\ue200cite\ue202turn0\ue201"),
        said("assistant", "USER: I own a car."),
        said("user", "Thanks.", at=None),
    )
    log = read("conversations.json", json.dumps([conversation]))
    first, last = log.records
    assert first.text == "USER: I ride this. ASSISTANT: Nice.\n\nUSER: I own a car."
    own = [first.text[v.start : v.end].strip() for v in voices(first) if v.speaker == OWNER]
    assert own == ["I ride this."]
    assert (last.text, last.session) == ("USER: Thanks.", "c1")
    assert first.ts.isoformat() == last.ts.isoformat() == "2024-03-01T12:00:05+00:00"


@pytest.mark.parametrize(("current", "reply"), [("2", "Old."), ("retry", "New."), (None, "New.")])
def test_the_branch_in_use_is_read_or_else_the_newest(read, current, reply):
    conversation = chat(said("user", "Hi."), said("assistant", "Old."), current_node=current)
    retry = {"parent": "1", "message": said("assistant", "New.", at=NOON + 9)}
    conversation["mapping"] = {"retry": retry} | conversation["mapping"]
    assert texts(read("a.json", json.dumps([conversation]))) == [f"USER: Hi. ASSISTANT: {reply}"]


def test_parents_that_form_a_loop_are_read_once(read):
    conversation = chat(said("user", "Hi."), current_node="1")
    conversation["mapping"]["0"]["parent"] = "1"
    assert texts(read("a.json", json.dumps([conversation]))) == ["USER: Hi."]


def test_bad_conversations_and_messages_are_reported_and_the_rest_go_in(read):
    log = read("a.json", json.dumps([{"mapping": 3}, chat({"author": 1}, said("user", "Hi."))]))
    assert texts(log) == ["USER: Hi."]
    places = [warning.partition(" was ")[0] for warning in log.warnings]
    assert places == ["Conversation 1", "Conversation 2, message 1"]


def test_the_archive_s_conversations_are_read_from_all_its_parts(read):
    files = {
        "shared_conversations.json": [chat(said("user", "Shared."))],
        "export/conversations-001.json": [chat(said("user", "Two."))],
        "export/conversations-000.json": [chat(said("user", "One."))],
    }
    assert texts(read("export.zip", zipped(files))) == ["USER: One.", "USER: Two."]


def test_another_archive_or_half_of_one_is_refused(read):
    with pytest.raises(InvalidError, match=r"no conversations\.json"):
        read("a.zip", zipped({"photo.json": []}))
    with pytest.raises(InvalidError, match="damaged"):
        read("a.zip", zipped({"conversations.json": []})[:60])


def test_a_role_is_known_in_any_case_and_an_unknown_one_is_named(read):
    log = read("a.json", json.dumps([chat(said("User", "Hi."), said("critic", "No."))]))
    assert texts(log) == ["USER: Hi."]
    assert 'its role, "critic", is not known' in log.warnings[0]
