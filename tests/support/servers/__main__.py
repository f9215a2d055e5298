"""Fetches the servers ahead of the tests, whose time limit a slow build could otherwise pass."""

from tests.support.servers.neo4j import jars
from tests.support.servers.programs import compose_command, pinned_nats

for fetch in (pinned_nats, jars, compose_command):
    fetch()
