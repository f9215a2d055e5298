import posixpath
import re

import pytest

from tests.docs.pages import PATHS, ROOT, page

SOURCES = (
    *(f"{folder}/**/*.py" for folder in ("benchmarks", "cli", "scripts", "services", "shared")),
    *("web/src/**/*.ts*", "scripts/*.sh", "deploy/*", ".ci/*", "*.yml", "*.toml", "Makefile"),
)


def resolves(target):
    path, _, anchor = target.partition("#")
    if not (ROOT / path).exists():
        return False
    return not anchor or anchor in page(path).anchors


def targets(path):
    """Give each link within the repository, as a path from its root."""
    for link in page(path).links:
        if link.startswith("#"):
            yield path + link
        elif not link.startswith("https://"):
            yield posixpath.normpath(posixpath.join(posixpath.dirname(path), link))


@pytest.mark.parametrize("path", PATHS)
def test_every_link_and_anchor_resolves(path):
    assert [each for each in targets(path) if not resolves(each)] == []


def test_the_readme_links_to_every_page():
    linked = {each.partition("#")[0] for each in targets("README.md")}
    assert {each for each in PATHS if each.startswith("docs/")} - linked == set()


def test_the_pages_that_comments_and_messages_name_exist():
    named = {
        (file.relative_to(ROOT).as_posix(), target)
        for pattern in SOURCES
        for file in ROOT.glob(pattern)
        if file.is_file()
        for target in re.findall(
            r"(?<![\w/])docs/[\w/-]+\.\w+(?:#[\w-]+)?", file.read_text("utf-8")
        )
    }
    assert named
    assert [(file, target) for file, target in named if not resolves(target)] == []
