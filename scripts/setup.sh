#!/bin/sh
# Installs Buddy and its pinned dependencies in .venv. Does nothing if that is up to date.
set -eu
cd "$(dirname "$0")/.."

# Holds the fingerprint only once all is installed, so a set-up that was cut short is done again.
stamp=.venv/installed-from

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# The folder counts too: a virtual environment does not survive being moved.
fingerprint() {
    pwd -P
    cksum pyproject.toml requirements.lock
}

new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        new_enough "$PYTHON" || fail "PYTHON=$PYTHON is not a working Python 3.11 or newer."
        echo "$PYTHON"
        return
    fi
    for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if new_enough "$name"; then
            echo "$name"
            return
        fi
    done
    fail "Buddy needs Python 3.11 or newer, and there is none on PATH." \
        "Install one, or name yours: make setup PYTHON=/path/to/python"
}

# Debian and Ubuntu ship Python without pip. Their package of it can be unpacked without root,
# from package lists of our own, since the system's may be empty or stale.
unpack_debian_pip() (
    cd "$1" && mkdir -p lists/partial cache || exit
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >apt.conf
    set -- -qq -c apt.conf -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache"
    apt-get -qq download python3-pip-whl || {
        apt-get "$@" update
        apt-get "$@" download python3-pip-whl
    } || exit
    dpkg -x python3-pip-whl*.deb .
)

add_pip() {
    .venv/bin/python -m ensurepip >/dev/null 2>&1 && return
    echo "This Python comes without pip. Getting it from the system's package archive."
    scratch=$PWD/.venv/pip-package
    mkdir "$scratch"
    unpack_debian_pip "$scratch" >"$scratch/log" 2>&1 ||
        fail "$(tail -n 3 "$scratch/log")" \
            "Could not get pip. Install it (on Debian or Ubuntu: sudo apt install python3-venv)" \
            "and try again."
    for wheel in "$scratch"/usr/share/python-wheels/pip-*.whl; do
        .venv/bin/python "$wheel/pip" install --quiet --no-index "$wheel"
    done
    rm -rf "$scratch"
}

install() {
    # Of the thousands of files that pip would compile, Python then compiles only those it imports.
    [ -n "${PYTHONDONTWRITEBYTECODE:-}" ] || set -- --no-compile "$@"
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps "$@" ||
        fail "The installation failed, for the reason above. Run make again to retry." \
            "If a package has no build for this system, see docs/install.md."
}

if [ "$(cat "$stamp" 2>/dev/null)" = "$(fingerprint)" ] &&
    [ -x .venv/bin/buddy ] && new_enough .venv/bin/python; then
    exit
fi

# Keep an environment that works, be it ours or the user's, unless it is unfinished or was moved.
place=$(head -n 1 "$stamp" 2>/dev/null || pwd -P)
if [ "$place" = "$(pwd -P)" ] && new_enough .venv/bin/python; then
    echo "Updating .venv."
else
    python=$(find_python)
    # Past any link, since the Python on PATH may be the one in the .venv that is about to go.
    python=$("$python" -c 'import os, sys; print(os.path.realpath(sys.executable))')
    echo "Installing Buddy in .venv with $("$python" --version). This takes a minute or two, once."
    rm -f .venv/bin/python # First, so that a half-cleared environment cannot pass for a whole one.
    "$python" -m venv --clear --without-pip .venv
fi
echo unfinished >"$stamp"
.venv/bin/python -m pip --version >/dev/null 2>&1 || add_pip
install --requirement requirements.lock
install --editable .
fingerprint >"$stamp"
