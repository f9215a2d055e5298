"""Chat, enrichment and a mind map against a real model. It prints what came out, to be read.

A model this small is often wrong, so the tests ask that each call goes through, and that whatever
Buddy kept is sound.
"""

import json

import pytest

from tests.support.buddy import Buddy
from tests.support.textbooks import inference_pdf
from tests.support.waiting import until

pytestmark = [pytest.mark.llm, pytest.mark.timeout(3600)]

QUESTIONS = ("What is a p-value?", "Why do seedlings die in a frost pocket?", "Why choose by lot?")
SERVER_FAULTS = ("model server", "took more than", "too small", "did not fit", "no room")


@pytest.fixture(scope="module")
def buddy(ollama, tmp_path_factory, nats_program):
    flags = ("--llm", ollama[0], "--model", ollama[1])
    with Buddy(tmp_path_factory.mktemp("llm"), *flags, BUDDY_LLM_ANSWER_SECONDS="600") as running:
        running.http.timeout = 1200
        yield running


@pytest.fixture(scope="module")
def book(buddy):
    path = f"/api/documents/{buddy.add('trials.pdf', inference_pdf())['id']}"
    until(lambda: buddy.get(path)["stages"]["enrich"] not in ("pending", "running"), 3000)
    document = buddy.get(path)
    print("\nenrich:", document["stages"]["enrich"], *document["warnings"], sep="\n")
    return document


def assert_no_server_fault(warnings):
    assert not [each for each in warnings if any(fault in each for fault in SERVER_FAULTS)]


def test_the_context_in_force_is_learnt_not_the_one_trained_for(buddy):
    report = buddy.get("/api/model")
    assert (report["problem"], report["context_tokens"] < 8192) == (None, True)


def test_enrichment_adds_something_that_the_text_supports(buddy, book):
    assert_no_server_fault(book["warnings"])
    path = f"/api/documents/{book['id']}"
    concepts = [each for each in buddy.get(f"{path}/graph")["concepts"] if each["plain"]]
    places = [buddy.get(f"{path}/where", page=n + 1) for n in range(book["pages"])]
    summaries = [each["summary"] for each in places if each["summary_method"] == "llm"]
    print("", *(f"{each['name']}: {each['plain']}" for each in concepts), *summaries, sep="\n")
    assert concepts or summaries


def test_every_citation_in_an_answer_is_on_its_page(buddy, book):
    answers = [buddy.ask(question) for question in QUESTIONS]
    for question, answer in zip(QUESTIONS, answers, strict=True):
        print(f"\n{question} [{answer['method']}]", answer["answer"], *answer["warnings"], sep="\n")
        assert_no_server_fault(answer["warnings"])
        for citation in answer["citations"]:
            page = buddy.get(f"/api/documents/{book['id']}/pages/{citation['ref']['page']}")
            assert citation["quote"] in page["text"]
    assert any(each["method"] == "llm" for each in answers)
    assert buddy.ask("Who won the 1998 World Cup?")["abstained"]


def test_the_mind_map_is_the_models_or_says_why_not(buddy, book):
    found = buddy.get(f"/api/documents/{book['id']}/mindmap")
    print(f"\n[{found['method']}]", *found["warnings"], buddy.cli("mindmap").stdout, sep="\n")
    assert found["method"] == "llm" or found["warnings"]
    assert_no_server_fault(found["warnings"])
    refs = [node["source_refs"] for node in found["nodes"] if node["depth"]]
    assert all(each and 1 <= each[0]["page"] <= book["pages"] for each in refs)


def test_an_answer_from_memory_cites_its_records_or_says_why_the_model_did_not_write_it(buddy):
    buddy.space = "diary"
    entries = {"2024-04-01": "I bought a green tent for $120.", "2024-05-02": "My tent leaked."}
    lines = (json.dumps({"ts": ts, "text": text}) for ts, text in entries.items())
    buddy.add("diary.jsonl", "\n".join(lines).encode())
    for question in ("What did I pay for my tent?", "What went wrong with my tent?"):
        answer = buddy.ask(question)
        print(f"\n{question} [{answer['method']}]", answer["answer"], *answer["warnings"], sep="\n")
        assert_no_server_fault(answer["warnings"])
        assert answer["method"] == "llm" or answer["warnings"] or answer["abstained"]
        assert all(each["quote"] in entries.values() for each in answer["citations"])


@pytest.fixture
def examined(ollama, tmp_path, nats_program):
    """The book is added before there is a model, so that no enrichment keeps it busy."""
    with Buddy(tmp_path) as buddy:
        book = buddy.add("trials.pdf", inference_pdf())
    flags = ("--llm", ollama[0], "--model", ollama[1])
    with Buddy(tmp_path, *flags, BUDDY_LLM_ANSWER_SECONDS="600") as buddy:
        buddy.http.timeout = 1200
        yield buddy, book


def test_a_why_question_is_written_and_a_stray_answer_to_it_fails(examined):
    buddy, book = examined
    route, cards = f"/api/documents/{book['id']}", {}
    for page, name in ((2, "random sample"), (3, "null hypothesis"), (5, "frost pocket")):
        buddy.post(f"{route}/annotations", page=page, quote=name)
        concept_id = f"{book['id']}:{name.replace(' ', '-')}"
        buddy.post("/api/reviews", concept_id=concept_id, kind="meaning", rating="good")

    def written():
        deck = buddy.get("/api/cards")["concepts"]
        cards.update({c["name"]: c for each in deck for c in each["cards"] if c["kind"] == "why"})
        refused = (buddy.data / "logs" / "chat.log").read_text().count("not written")
        return len(cards) + refused >= 3

    until(written, 1500, longest=2)
    assert cards
    for card in cards.values():
        about = {"concept_id": card["concept_id"], "kind": "why"}
        print("", card["question"], card["answer"], sep="\n")
        for answer in (card["answer"], f"Because the {card['name']} is blue.", "Bananas."):
            reply = buddy.request("POST", "/api/reviews", json=about | {"answer": answer}).json()
            print(f"  {answer[:40]}: {reply.get('rating')} {reply.get('feedback', reply)}")
        assert not reply.get("passed")
