"""Finding and downloading the broker. The release site and the apt archive are local ones."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from buddy_cli.launcher.broker_binary import check_version, find_nats_server
from buddy_cli.launcher.broker_sources import RELEASE, AptPackage, MakersRelease
from buddy_shared.errors import SetupError
from buddy_shared.settings import Settings
from tests.support.buddy import free_port

BUILD = f"nats-server-{RELEASE}-darwin-arm64"

needs_apt = pytest.mark.skipif(not shutil.which("apt-get"), reason="not an apt system")


def script(version):
    return f"#!/bin/sh\necho 'nats-server: v{version}'\n".encode()


def program(folder, version):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "nats-server"
    path.write_bytes(script(version))
    path.chmod(0o755)
    return path


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """A machine with no broker, and with only the tools that apt needs on its PATH."""
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ["apt-get", "dpkg", "dpkg-deb", "tar", "rm"]:
        if found := shutil.which(name):
            (tools / name).symlink_to(found)
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return Settings(cache=tmp_path / "my cache", nats_server=None)


@pytest.fixture
def site(tmp_path):
    """A folder, and the address that serves it."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def release(site):
    folder, url = site
    archive = folder / RELEASE / f"{BUILD}.tar.gz"
    archive.parent.mkdir()
    with tarfile.open(archive, "w:gz") as members:
        member = tarfile.TarInfo(f"{BUILD}/nats-server")
        member.size = len(script("2.11.0"))
        members.addfile(member, io.BytesIO(script("2.11.0")))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    sums = f"{'0' * 64}  another.zip\n{checksum}  {archive.name}\n"
    archive.with_name("SHA256SUMS").write_text(sums)
    return MakersRelease(url, system="Darwin", cpu="arm64")


@pytest.fixture
def apt_archive(site, settings, tmp_path, monkeypatch):
    """Points apt, with empty lists, at an archive that holds the given version."""
    folder, url = site
    root = tmp_path / "apt"
    for part in ["etc/apt/apt.conf.d", "var/lib/apt/lists/partial", "var/cache/apt"]:
        (root / part).mkdir(parents=True)
    (root / "etc/apt/sources.list").write_text(f"deb [trusted=yes] {url} ./\n")
    (root / "status").touch()
    (root / "config").write_text(f'Dir "{root}";\nDir::State::status "{root}/status";\n')
    monkeypatch.setenv("APT_CONFIG", str(root / "config"))

    def publish(version):
        control = f"Package: nats-server\nVersion: {version}\nArchitecture: all\n"
        control += "Maintainer: none\nDescription: a broker\n"
        tree, package = tmp_path / "package", folder / f"nats-server_{version}_all.deb"
        for old in folder.glob("*.deb"):
            old.unlink()
        program(tree / "usr/sbin", version)
        (tree / "DEBIAN").mkdir(exist_ok=True)
        (tree / "DEBIAN").chmod(0o755)
        (tree / "DEBIAN/control").write_text(control)
        subprocess.run(["dpkg-deb", "--build", tree, package], check=True)
        content = package.read_bytes()
        (folder / "Packages").write_text(
            f"{control}Filename: {package.name}\nSize: {len(content)}\n"
            f"SHA256: {hashlib.sha256(content).hexdigest()}\n"
        )

    return publish


def test_the_setting_comes_before_path_and_path_before_the_cache(settings, tmp_path):
    cached = program(settings.cache, "2.11.0")
    assert find_nats_server(settings, sources=[]) == cached

    on_path = program(tmp_path / "tools", "2.9.10")
    assert find_nats_server(settings, sources=[]) == on_path

    named = program(tmp_path / "elsewhere", "2.10.0-RC.1")
    assert find_nats_server(Settings(nats_server=named), sources=[]) == named


def test_an_old_one_on_path_is_passed_over(settings, tmp_path, monkeypatch):
    old, new = program(tmp_path / "old", "2.9.9"), program(tmp_path / "new", "2.10.1")
    monkeypatch.setenv("PATH", f"{old.parent}:{new.parent}")
    assert find_nats_server(settings, sources=[]) == new


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (script("2.9.9"), "is version 2.9.9, and Buddy needs 2.9.10"),
        (b"#!/bin/sh\necho hello\n", "is not a working nats-server"),
        (b"\x00\x01", "Cannot run"),
    ],
)
def test_a_bad_one_in_the_setting_is_an_error(tmp_path, content, cause):
    named = program(tmp_path, "2.11.0")
    named.write_bytes(content)
    with pytest.raises(SetupError, match=f"{cause}.*BUDDY_NATS_SERVER"):
        find_nats_server(Settings(nats_server=named), sources=[])


def test_starts_at_the_same_time_share_one_download(settings, release):
    said = []
    with ThreadPoolExecutor(4) as pool:
        starts = [
            pool.submit(find_nats_server, settings, said.append, sources=[release])
            for _ in range(4)
        ]
    [found] = {start.result() for start in starts}
    assert check_version(found) == (2, 11, 0)
    assert len(said) == 1


def test_a_damaged_copy_and_a_cut_off_download_are_replaced(settings, release):
    program(settings.cache, "2.11.0").write_bytes(b"\x7fELF")
    program(settings.cache / "nats-server.partial", "2.9.0")

    assert check_version(find_nats_server(settings, sources=[release])) == (2, 11, 0)
    assert not (settings.cache / "nats-server.partial").exists()


def test_a_release_that_fails_its_checksum_is_not_kept(settings, release, site):
    with (site[0] / RELEASE / f"{BUILD}.tar.gz").open("ab") as archive:
        archive.write(b"\x00")
    with pytest.raises(SetupError, match="does not match its published checksum"):
        find_nats_server(settings, sources=[release])
    assert {path.name for path in settings.cache.iterdir()} <= {"nats-server.lock"}


def test_when_every_source_fails_each_cause_and_the_remedy_are_given(settings, release):
    sources = [
        MakersRelease(release.url, system="Linux", cpu="x86_64"),
        MakersRelease(release.url, system="Linux", cpu="vax"),
        MakersRelease(f"http://127.0.0.1:{free_port()}", system="Linux", cpu="aarch64"),
    ]
    with pytest.raises(SetupError) as failure:
        find_nats_server(settings, sources=sources)
    for words in ["linux-amd64.tar.gz: HTTP 404", "Linux on vax", "refused", "BUDDY_NATS_SERVER"]:
        assert words in str(failure.value)


def test_a_cache_that_cannot_be_written_is_named(settings, release):
    settings.cache.touch()
    with pytest.raises(SetupError, match=r"my cache.*BUDDY_CACHE"):
        find_nats_server(settings, sources=[release])


@needs_apt
def test_the_package_is_fetched_when_the_system_lists_are_empty(settings, apt_archive, tmp_path):
    apt_archive("2.9.10")
    assert check_version(find_nats_server(settings, sources=[AptPackage()])) == (2, 9, 10)
    assert not list((tmp_path / "apt/var/lib/apt/lists").glob("*Packages*"))


@needs_apt
def test_the_package_is_fetched_when_the_system_lists_are_stale(settings, apt_archive):
    apt_archive("2.9.10")
    subprocess.run(["apt-get", "update"], check=True)
    apt_archive("2.9.11")
    assert check_version(find_nats_server(settings, sources=[AptPackage()])) == (2, 9, 11)


@needs_apt
def test_a_package_that_is_too_old_gives_way_to_the_release(settings, apt_archive, release):
    apt_archive("2.7.4")
    found = find_nats_server(settings, sources=[AptPackage(), release])
    assert check_version(found) == (2, 11, 0)
