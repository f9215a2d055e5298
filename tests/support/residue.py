"""Reads every store of a running Buddy directly, to find which of them hold some words."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing
from tempfile import TemporaryDirectory

import nats
import qdrant_edge as edge
from nats.js.errors import NotFoundError


def holders(buddy, words):
    readers = (_sqlite, _shard, _broker, _redis, _neo4j)
    return {name for read in readers for name, held in read(buddy) if words.encode() in held}


def _sqlite(buddy):
    """Qdrant's local mode keeps its points in such files too."""
    for path in buddy.folder.rglob("*.sqlite"):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            db.text_factory = bytes
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            rows = [db.execute(f'SELECT * FROM "{name.decode()}"').fetchall() for (name,) in tables]
        yield path.name, repr(rows).encode()


def _shard(buddy):
    """Of a copy, since retrieve has the shard open."""
    for shard in buddy.folder.glob(f"*/retrieve/shards/{buddy.space}"):
        with TemporaryDirectory() as copy:
            subprocess.run(["cp", "-R", f"{shard}/.", copy], check=True)
            with closing(edge.EdgeShard.load(copy)) as opened:
                points, _ = opened.scroll(edge.ScrollRequest(limit=10_000, with_payload=True))
                yield "shard", repr([each.payload for each in points]).encode()


def _broker(buddy):
    async def messages(js, stream):
        number = 1
        while True:
            try:
                found = await js.get_msg(stream, number, subject=">", next=True)
            except NotFoundError:
                return
            number = found.seq + 1
            yield found.data or b""

    async def read():
        async with await nats.connect(buddy.nats_url) as connection:
            js = connection.jetstream()
            names = [each.config.name for each in await js.streams_info()]
            return [(name, b"".join([m async for m in messages(js, name)])) for name in names]

    return asyncio.run(read())


def _redis(buddy):
    if url := buddy.stores.get("redis"):
        from redis import Redis

        with Redis.from_url(url) as redis:
            readers = {b"hash": redis.hgetall, b"list": lambda key: redis.lrange(key, 0, -1)}
            held = [readers.get(redis.type(key), repr)(key) for key in redis.scan_iter()]
        yield "redis", repr(held).encode()


def _neo4j(buddy):
    if url := buddy.stores.get("neo4j"):
        from neo4j import GraphDatabase

        cypher = "MATCH (n) OPTIONAL MATCH (n)-[e]->() RETURN properties(n), collect(properties(e))"
        with GraphDatabase.driver(url, auth=buddy.neo4j_login) as driver:
            yield (
                "neo4j",
                repr([each.values() for each in driver.execute_query(cypher)[0]]).encode(),
            )
