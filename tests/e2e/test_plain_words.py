"""What looks like query syntax, or like a model's control token, is text at every door."""

import json

import pytest

pytestmark = pytest.mark.on_servers_too

TEXT = "The slope of a curve is dy/dx. A tokenizer ends each text with <|endoftext|> as its mark."
UNSPACED = {
    "粒体": "线粒体为细胞提供能量。",
    "データ": "このデータベースは速い。",
    "학교": "나는 학교에서 공부한다.",
}
QUERIES = ['"dy/dx" * (', "*", "the of it", "NEAR(a b) AND -c: ^\\ '%_", "<|endoftext|>"]


def test_any_words_are_found_in_books_and_in_memories_and_none_is_an_error(buddy):
    texts = [TEXT, *UNSPACED.values()]
    records = (json.dumps({"ts": f"2024-03-0{n}", "text": t}) for n, t in enumerate(texts, 1))
    book = buddy.add("slopes.md", "".join(f"# Part\n\n{text}\n\n" for text in texts).encode())
    log = buddy.add("diary.jsonl", "\n".join(records).encode())
    assert (book["status"], log["status"]) == ("ready", "ready")

    for query, text in {"dy/dx": TEXT, "<|endoftext|>": TEXT, **UNSPACED}.items():
        for document in (book, log):
            best = buddy.get("/api/search", q=query, document_id=document["id"])["results"][0]
            assert text in best["text"], query
    for query in QUERIES:
        assert "results" in buddy.get("/api/search", q=query)
        assert buddy.get("/api/facts", q=query)["facts"] == []
        assert buddy.ask(query)["answer"]
    assert "dy/dx" in buddy.ask('What is the "slope" of a curve, dy/dx*?')["answer"]
