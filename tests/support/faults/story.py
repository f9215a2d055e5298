"""What one reader does, and the ledger of all that Buddy has acknowledged of it."""

import json
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from tests.support.pdfs import make_pdf
from tests.support.waiting import until

SYLLABLES = ["bra", "cor", "dul", "fen", "gal", "lom", "mir", "nov", "pel", "tav"]
TOWNS = ["Leeds", "Porto", "Lyon", "Graz", "Turin", "Ghent", "Malmo", "Cork"]
PAGES = 4
BEGINNING = datetime(2024, 3, 1, 9, tzinfo=UTC)
READY_SECONDS = 600


@dataclass
class Kept:
    """A document, and what the reader has done in it."""

    terms: list[str]
    notes: list[str] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    corrections: int = 0
    signals: list[str] = field(default_factory=list)


@dataclass
class Ledger:
    """`deleted` has a word that only that document had, and `told` each memory's text."""

    documents: dict[str, Kept] = field(default_factory=dict)
    deleted: dict[str, str] = field(default_factory=dict)
    told: list[str] = field(default_factory=list)


class Story:
    """No choice depends on a reply or on the time, so a seed gives the same story in any run."""

    def __init__(self, client, seed):
        self.ledger = Ledger()
        self._client = client
        self._dice = random.Random(seed)
        self._names = [f"{a}{b}{c}ite" for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES]
        self._dice.shuffle(self._names)

    def live(self, days):
        for day in range(days):
            start = BEGINNING + timedelta(days=day)
            book = self._add(*self._book())
            self._add(*self._log(start))
            self._add_and_regret(again=day % 2 == 0)
            self._await_ready()
            self._read(book, start)
            self._tell(day)
            if day % 2:
                self._delete(self._dice.choice(list(self.ledger.documents)))
            if day % 4 == 2:
                self._client.post("/api/rebuild")
        self._await_ready()

    def move(self, other):
        """Import this space into another, forget it there, and import it again."""
        archive = {"file": ("space.zip", self._client.get("/api/export").content)}
        other.write("POST", "/api/import", files=archive)
        other.delete("/api/space")
        other.write("POST", "/api/import", files=archive)
        self._await_ready(other)

    def _book(self):
        terms = [self._names.pop() for _ in range(PAGES)]
        pages = [
            [
                f"<b>{name.title()}</b> is a mineral that forms when {earlier} is heated.",
                f"Miners find {name} about {self._dice.randint(2, 99)} metres down.",
            ]
            for earlier, name in pairwise(["clay", *terms])
        ]
        return f"{terms[0]}.pdf", make_pdf(pages, title=f"On {terms[0]}"), terms

    def _log(self, at):
        word, town = self._names.pop(), self._dice.choice(TOWNS)
        texts = [
            ("lifelog", "note", f"I live in {town}."),
            ("lifelog", "note", f"I am good at polishing {word}."),
            ("calendar", "event", "Morning run (30m) - Park"),
            ("bank", "transaction", f"${self._dice.randint(5, 90)}.00 - Grocer - groceries"),
        ]
        records = [
            {"ts": str(at + timedelta(hours=n)), "source": source, "type": kind, "text": text}
            for n, (source, kind, text) in enumerate(texts)
        ]
        return f"{word}.jsonl", "\n".join(map(json.dumps, records)).encode(), [word]

    def _add(self, name, content, terms):
        added = self._client.write("POST", "/api/upload", files={"file": (name, content)}).json()
        self.ledger.documents[added["id"]] = Kept(terms)
        self.ledger.deleted.pop(added["id"], None)
        return added["id"]

    def _delete(self, document_id):
        self._client.delete(f"/api/documents/{document_id}")
        self.ledger.deleted[document_id] = self.ledger.documents.pop(document_id).terms[0]

    def _add_and_regret(self, *, again):
        """The delete comes in mid-ingest."""
        word = self._names.pop()
        text = f"# {word.title()}\n\n**{word.title()}** is a stone that glows. I keep {word} dry.\n"
        file = (f"{word}.md", text.encode(), [word])
        self._delete(self._add(*file))
        if again:
            self._add(*file)

    def _await_ready(self, client=None):
        def ready():
            documents = client.read("/api/documents")["documents"]
            for each in documents:
                if each["status"] == "failed":
                    client.tally[f"documents retried: {each['error'][:90]}"] += 1
                    client.get_through("POST", f"/api/documents/{each['id']}/retry")
            return all(each["status"] == "ready" for each in documents)

        client = client or self._client
        until(ready, READY_SECONDS, lambda: client.read("/api/documents"), longest=0.5)

    def _read(self, book, at):
        client, kept, route = self._client, self.ledger.documents[book], f"/api/documents/{book}"
        session = client.post("/api/sessions", document_id=book, at=str(at))["id"]
        hard = self._dice.randint(2, PAGES)
        concept = f"{book}:{kept.terms[hard - 1]}"
        for page, event in [(1, "view"), (hard, "view"), (hard, "stuck"), (hard, "understood")]:
            at += timedelta(seconds=30)
            named = {"concept_id": concept} if event != "view" else {}
            signal = {"session_id": session, "page": page, "event": event, "at": str(at), **named}
            if client.post("/api/state", **signal)["warnings"]:
                client.tally["signals kept while graph was away"] += 1
            kept.signals += [event] * (event != "view")
        kept.said.append(question := f"What is {kept.terms[hard - 1]}?")
        client.post("/api/chat", message=question, session_id=session)

        drafts = [f"Look up {term} tomorrow." for term in kept.terms[:2]]
        first, second = (client.post(f"{route}/annotations", page=1, note=n)["id"] for n in drafts)
        kept.notes.append(note := f"Samples of {kept.terms[0]} are in the shed.")
        client.write("PATCH", f"/api/annotations/{first}", json={"note": note})
        client.delete(f"/api/annotations/{second}")
        client.post("/api/corrections", action="rename", concept_id=concept, name=self._names.pop())
        kept.corrections += 1
        client.post(f"/api/sessions/{session}/end")

    def _tell(self, day):
        self.ledger.told.append(text := f"Bought a lump of {self._names.pop()} at the fair.")
        self._client.post("/api/records", text=text)
        self.ledger.told.append(
            text := f"Remember that my locker on day {day} has {self._names.pop()}."
        )
        self._client.post("/api/chat", message=text)
