"""Neo4j Community with Bolt on loopback. Without Docker it comes from Maven, and needs Java 17."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from buddy_shared.settings import Settings
from tests.support.buddy import free_port
from tests.support.servers.common import container, docker_answers, pinned_version, process

HERE = Path(__file__).parent
# Quick to start, which counts for more here than top speed.
JAVA = ["java", "-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]


@contextmanager
def running_neo4j(folder):
    if docker_answers():
        with container("neo4j", 7687, "Started.", NEO4J_AUTH="none") as port:
            yield f"bolt://127.0.0.1:{port}"
        return
    with neo4j_process(folder, port := free_port()):
        yield f"bolt://127.0.0.1:{port}"


def neo4j_process(folder, port):
    """Run one that may be killed and started again. It is killed when the block ends."""
    command = [*JAVA, "-cp", jars() / "*", HERE / "Server.java", folder, port]
    return process(command, port, folder / "server.log")


def jars():
    version = pinned_version("neo4j")
    folder = Settings().cache / "test-servers" / f"neo4j-{version}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "complete").exists():
            assert shutil.which("mvn"), "Install Maven and a JDK 17, or set BUDDY_NEO4J_URL."
            given = [f"-Dneo4j.version={version}", f"-DoutputDirectory={folder}"]
            fetch = ["mvn", "-q", "-B", "-f", HERE / "pom.xml", "dependency:copy-dependencies"]
            subprocess.run([*fetch, *given], check=True)
            (folder / "complete").touch()
    return folder
