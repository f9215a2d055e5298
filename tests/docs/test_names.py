"""Whatever a page names in passing exists, in the examples that cannot be run too."""

import re

import pytest

from tests.docs.offered import SETTINGS, commands, flags_in, route, routes
from tests.docs.pages import PATHS, ROOT, page

# Compose reads this one itself.
VARIABLES = {*SETTINGS, "BUDDY_PORTS"}
TARGETS = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text())
FOLDERS = r"(?:\.ci|benchmarks|cli|deploy|docs|scripts|services|shared|tests|web)"
# The user makes this one.
OWN_FILES = {"deploy/buddy.env"}


def command_exists(line):
    names = [name for name in commands() if f"buddy {line} ".startswith(f"{name} ")]
    name = max(names, key=len)
    return name != "buddy" and flags_in(line) <= {"--help"}.union(*commands()[name])


def module_exists(name):
    path = ROOT / name.replace(".", "/")
    return path.with_suffix(".py").exists() or (path / "__main__.py").exists()


KINDS = {
    r"\bBUDDY_[A-Z][A-Z0-9_]*": lambda name: name in VARIABLES,
    r"(?:^|[ /])buddy ([a-z][^#|;&]*)": command_exists,
    r"^(?:GET|POST|PUT|PATCH|DELETE) /[^\s?]+": lambda name: route(name) in routes(),
    r"^(?:\$ )?make ([a-z-]+)": lambda name: name in TARGETS,
    rf"python -m ({FOLDERS}\.[\w.]+)": module_exists,
    rf"^{FOLDERS}/[\w./-]*": lambda name: name in OWN_FILES or (ROOT / name).exists(),
}


@pytest.mark.parametrize("path", PATHS)
def test_the_settings_commands_routes_and_files_that_a_page_names_exist(path):
    unknown = [
        name
        for code in page(path).code
        for pattern, exists in KINDS.items()
        for name in re.findall(pattern, code)
        if not exists(name)
    ]
    assert unknown == []
