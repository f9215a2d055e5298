"""Buddy as pip gives it: an sdist, a wheel made of that, and an environment with nothing else."""

import ast
import re
import select
import socket
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import PathDistribution, packages_distributions
from pathlib import Path
from zipfile import Path as ZipPath
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from node import with_node
from tests.support.buddy import Buddy
from tests.support.textbooks import inference_pdf

# The time includes downloading every dependency.
pytestmark = [pytest.mark.wheel, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
TARGETS = PROJECT["tool"]["hatch"]["build"]["targets"]
PACKAGES = [ROOT / each for each in TARGETS["wheel"]["packages"]]
RELEASE = f"buddy_reader-{PROJECT['project']['version']}"
METADATA = f"{RELEASE}.dist-info/"
WEB = "buddy_gateway/web/"


def python(*arguments, cwd=ROOT):
    subprocess.run([sys.executable, "-m", *arguments], cwd=cwd, env=with_node(), check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    python("hatchling", "build", "--target", "sdist", "--directory", dist)
    python("tarfile", "--extract", dist / f"{RELEASE}.tar.gz", dist)
    # The same lock would give the same packages, only slowly.
    (dist / RELEASE / "web/node_modules").symlink_to(ROOT / "web/node_modules")
    python("hatchling", "build", "--target", "wheel", "--directory", dist, cwd=dist / RELEASE)
    with ZipFile(dist / f"{RELEASE}-py3-none-any.whl") as built:
        yield built


@pytest.fixture(scope="module")
def dead_proxy(nats_program):
    """Takes the place of the network, once the broker and the model are in the cache."""
    python("deploy.fetch_model")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture(scope="module")
def installed(wheel, dead_proxy, tmp_path_factory):
    """The wheel's own metadata decides what is installed, and the lock only which versions."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    pinned = ["--constraint", "requirements.lock", "--no-compile"]
    python("pip", "--python", folder / "bin/python", "install", *pinned, wheel.filename)
    # Without these, nothing of the checkout is in reach, and each module is compiled only once.
    unset = {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}
    proxy = f"http://127.0.0.1:{dead_proxy.getsockname()[1]}"
    offline = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": ""}
    buddy = Buddy(tmp_path_factory.mktemp("home"), **unset, **offline)
    buddy.command = [folder / "bin/buddy"]
    with buddy:
        yield buddy


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel):
    git = ["git", "ls-files", "-z", "--exclude-standard", "--cached", "--others"]
    sources = {
        f"{package.name}/{name}"
        for package in PACKAGES
        for name in subprocess.check_output(git, cwd=package, text=True).split("\0")
        if (package / name).is_file()
    }
    packed = {name for name in wheel.namelist() if not name.startswith((METADATA, WEB))}
    missing, stray = sources - packed, packed - sources
    assert not missing
    assert not stray


def test_it_has_its_licences_and_no_font_under_the_gpl(wheel):
    assert wheel.read(f"{METADATA}licenses/LICENSE") == (ROOT / "LICENSE").read_bytes()
    bundled = re.findall(r"^## .+ \((.+)\)$", wheel.read(f"{WEB}licences.txt").decode(), re.M)
    assert "Apache-2.0" in bundled
    assert set(bundled) <= {"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "MIT", "OFL-1.1"}
    assert [name for name in wheel.namelist() if "liberation" in name.lower()] == []


def test_every_library_that_it_imports_is_declared(wheel):
    """Starting Buddy would miss a late import, and a library that another happens to bring."""
    required = PathDistribution(ZipPath(wheel, METADATA)).requires
    declared = {canonicalize_name(Requirement(each).name) for each in required}
    providers = packages_distributions()
    libraries = imported_by(wheel) - {*sys.stdlib_module_names, *(each.name for each in PACKAGES)}
    assert "fastapi" in libraries
    assert [
        name
        for name in sorted(libraries)
        if declared.isdisjoint(map(canonicalize_name, providers.get(name, ())))
    ] == []


def imported_by(wheel):
    modules = set()
    for source in (wheel.read(name) for name in wheel.namelist() if name.endswith(".py")):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                modules.update(each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    return {each.partition(".")[0] for each in modules}


def test_it_serves_the_web_app(installed):
    linked = re.findall(r'"(/app/[^"]+)"', installed.http.get("/").text)
    assert {".css", ".js"} <= {Path(each).suffix for each in linked}
    for path in (*linked, "/app/pdfjs/cmaps/UniGB-UCS2-H.bcmap", "/app/licences.txt"):
        assert installed.http.get(path).status_code == 200, path


def test_it_takes_a_book_to_an_answer_with_no_network(installed, dead_proxy):
    (installed.folder / "trials.pdf").write_bytes(inference_pdf())
    added = installed.cli("add", "trials.pdf")
    assert "Garden Trials is ready: 6 pages" in added.stdout, added.stderr
    assert installed.get("/api/documents")["documents"][0]["stages"]["embed"] == "done"
    answered = installed.cli("ask", "What is a frost pocket?")
    assert "a hollow in which cold air gathers at night" in answered.stdout, answered.stderr
    assert "Source: Garden Trials, p. 4" in answered.stdout
    callers, _, _ = select.select([dead_proxy], [], [], 0)
    assert not callers
