"""Facts on Neo4j."""

import asyncio
from typing import LiteralString

from buddy_graph.life.drawing import OWNER_NAME, node
from buddy_graph.store.life_port import Said, Statement
from buddy_graph.store.neo4j.changes import LOCKED, Change, Node, apply, look_up
from buddy_graph.store.neo4j.server import Server
from buddy_graph.store.neo4j.shapes import in_utc
from buddy_shared.amendments import Amendments, memory_id_of
from buddy_shared.contracts.events import MemoryAmended, OwnerNamed, SpaceForgotten
from buddy_shared.contracts.memory import FORGETTING_HOLDER, OWNER_HOLDER
from buddy_shared.contracts.records import NodeKind

_AMENDMENTS: LiteralString = """
    MATCH (n:Buddy {space: $space, kind: 'Amendment', document: ''})
    RETURN [n.id, n.text] ORDER BY n.seq
"""
_AMENDED_BEFORE: LiteralString = """
    MATCH (n:Buddy {space: $space, kind: 'Amendment', document: ''}) WHERE n.seq < $seq RETURN n.uid
"""
_HELD: LiteralString = "MATCH (:Buddy {uid: $holder})<-[:held_by]-(fact) "
_OF_MEMORY: LiteralString = """
    MATCH (:Buddy {uid: $memory})<-[:drawn_from]-(fact) RETURN [fact.uid, fact.holder, fact.body]
"""
_SAID: LiteralString = (
    LOCKED
    + """RETURN {
        owner: coalesce(root.owner, []),
        facts: COLLECT {
            MATCH (n:Buddy {space: $space, kind: 'Fact', document: ''}) RETURN n.body
        },
        amendments: COLLECT {"""
    + _AMENDMENTS
    + "}}"
)


class Neo4jLife:
    def __init__(self, server: Server) -> None:
        self._server = server

    async def hold(self, space: str, holder: str, version: int, held: list[Statement]) -> None:
        holding = _holder(space, holder)

        async def make(change: Change) -> None:
            if not _claim(change, holding, version):
                return
            removed = await change.run(_HELD + "RETURN fact.uid", holder=holding.uid)
            await change.clear(removed)
            if held:
                amended = Amendments(dict(await change.run(_AMENDMENTS, space=space)))
                for statement in held:
                    _put_fact(change, holding, statement, amended)
            if removed or held:
                change.revise(_life(space), "revision")

        await apply(self._server, make, _life(space), holding)

    async def amend(self, event: MemoryAmended) -> None:
        space, target = event.space, event.target
        memory_id, holding = memory_id_of(target), _holder(space, target)
        memory, amendment = Node(space, "Memory", memory_id), Node(space, "Amendment", target)
        forgetting = _holder(space, FORGETTING_HOLDER)

        async def make(change: Change) -> None:
            _claim(change, holding, event.seq)
            texts = dict(await change.run(_AMENDMENTS, space=space))
            seq = change.kept(amendment, "seq")
            if event.seq < change.kept(forgetting, "version") or not _stands(event, texts, seq):
                return
            if target == memory_id:
                gone = [each for each in texts if each.startswith(f"{memory_id}-")]
                await change.clear([Node(space, "Amendment", each).uid for each in gone])
            change.put(amendment, seq=max(seq, event.seq), text=event.text)
            amended = Amendments(texts | {target: event.text})
            facts = await change.run(_OF_MEMORY, memory=memory.uid)
            await change.clear([uid for uid, _, _ in facts])
            for _, holder, body in facts:
                statement = Statement.model_validate_json(body)
                _put_fact(change, _holder(space, holder), statement, amended)
            change.revise(_life(space), "revision")

        await apply(self._server, make, _life(space), holding, amendment, forgetting)

    async def drop_amendments(self, event: SpaceForgotten) -> None:
        root, forgetting = _life(event.space), _holder(event.space, FORGETTING_HOLDER)

        async def make(change: Change) -> None:
            if _claim(change, forgetting, event.seq):
                before = await change.run(_AMENDED_BEFORE, space=event.space, seq=event.seq)
                await change.clear(before)
                change.revise(root, "revision")

        await apply(self._server, make, root, forgetting)

    async def name_owner(self, event: OwnerNamed) -> None:
        root, holding = _life(event.space), _holder(event.space, OWNER_HOLDER)

        async def make(change: Change) -> None:
            if _claim(change, holding, event.seq):
                change.put(root, owner=event.names)
                change.revise(root, "revision")

        await apply(self._server, make, root, holding)

    async def version(self, space: str, holder: str) -> int:
        # Under the lock, so that whoever waits for a version then finds all that came with it.
        cypher = LOCKED + "MATCH (n:Buddy {uid: $holder}) RETURN n.version"
        given = {"root": _life(space).uid, "holder": _holder(space, holder).uid}
        return int(max(await self._server.read(cypher, **given), default=0))

    async def held_by(self, space: str, holder: str) -> list[str]:
        cypher = _HELD + "RETURN fact.fact_id"
        found = await self._server.read(cypher, holder=_holder(space, holder).uid)
        return sorted(filter(None, found))

    async def revision(self, space: str) -> int:
        (revision,) = await look_up(self._server, (_life(space), "revision"))
        return revision or 0

    async def said(self, space: str) -> Said:
        if not (rows := await self._server.read(_SAID, root=_life(space).uid, space=space)):
            return Said([], {}, [])
        (found,) = rows
        statements = await asyncio.to_thread(_distinct, found["facts"])
        return Said(statements, dict(found["amendments"]), found["owner"])


def _life(space: str) -> Node:
    return Node(space, "Life")


def _holder(space: str, holder: str) -> Node:
    return Node(space, "Holder", holder)


def _claim(change: Change, holder: Node, version: int) -> bool:
    """Record a holder's version, and tell whether it is newer than any before."""
    if change.has(holder) and version <= change.kept(holder, "version"):
        return False
    change.put(holder, version=version)
    return True


def _stands(event: MemoryAmended, texts: dict[str, str | None], kept_seq: int) -> bool:
    """Nothing undoes a forgetting, and a forgotten memory takes its corrections with it."""
    if event.target not in texts:
        return memory_id_of(event.target) not in texts
    return event.text is None or (texts[event.target] is not None and event.seq > kept_seq)


def _put_fact(change: Change, holder: Node, statement: Statement, amended: Amendments) -> None:
    """`body` has the fact as it was extracted. The rest shows it as the owner has corrected it."""
    if not (fact := amended.fact(statement.fact)):
        return

    def named(kind: NodeKind, name: str) -> Node:
        return change.stub(Node(holder.space, kind, node(kind, name).id), name=name)

    kept = Node(holder.space, "Fact", f"{holder.id}/{fact.id}")
    shown = fact.model_dump(include={"text", "category", "attribute", "value", "ends"})
    change.put(kept, holder=holder.id, fact_id=fact.id, at=in_utc(fact.said_at), **shown)
    change.put(kept, body=statement.model_dump_json())
    change.link(kept, "held_by", holder)
    change.link(kept, "drawn_from", Node(holder.space, "Memory", fact.memory_id))
    change.link(kept, "said_by", named("Person", fact.speaker or OWNER_NAME))
    for tie in fact.ties:
        change.link(kept, tie.relation, named(tie.kind, tie.name))


def _distinct(bodies: list[str]) -> list[Statement]:
    """Of a fact that several hold, take the least body, so that their order does not matter."""
    statements = map(Statement.model_validate_json, sorted(bodies, reverse=True))
    return [each for _, each in sorted({each.fact.id: each for each in statements}.items())]
