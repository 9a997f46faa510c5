import errno
import os
from itertools import count
from pathlib import Path

import pytest

from pynq_ntru import OutputError
from pynq_ntru.atomic import atomic_output, write_together


def failing(code):
    def fail(*_args, **_options):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.fixture(autouse=True, params=["native", "fat"])
def file_system(request, tmp_path, monkeypatch):
    """Every test also runs as on FAT, which has neither hard links nor unnamed files."""
    monkeypatch.chdir(tmp_path)
    if request.param == "fat":
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
        monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY)


def write(path, data, **options):
    with atomic_output(path, **options) as file:
        file.write(data)


def test_the_name_appears_last(snapshot):
    with atomic_output("out", mode=0o600) as file:
        file.write(b"new")
        file.flush()
        assert not Path("out").exists()
    assert snapshot() == {"out": b"new"}
    assert Path("out").stat().st_mode & 0o777 == 0o600


def test_only_force_replaces(snapshot):
    write("out", b"old")
    with pytest.raises(OutputError, match="--force"):
        write("out", b"new")
    assert snapshot() == {"out": b"old"}
    write("out", b"new", force=True)
    assert snapshot() == {"out": b"new"}


def test_a_file_that_appears_meanwhile_is_kept(snapshot):
    with pytest.raises(OutputError, match="exists already"), atomic_output("out"):
        Path("out").write_bytes(b"theirs")
    assert snapshot() == {"out": b"theirs"}


def test_a_full_disk_keeps_the_old_file(snapshot, monkeypatch):
    write("out", b"old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(OutputError, match="cannot write out: No space"):
        write("out", b"new", force=True)
    assert snapshot() == {"out": b"old"}


def test_a_symbolic_link_is_followed_only_by_force(snapshot):
    Path("link").symlink_to("real")
    with pytest.raises(OutputError, match="exists already"):
        write("link", b"new")
    write("link", b"new", force=True)
    assert Path("link").is_symlink()
    assert snapshot() == {"link": b"new", "real": b"new"}


@pytest.mark.parametrize("force", [False, True])
def test_a_fifo_is_written_to_and_stays(force):
    os.mkfifo("fifo")
    with open(os.open("fifo", os.O_RDONLY | os.O_NONBLOCK), "rb") as far_end:
        write("fifo", b"through", force=force)
        assert far_end.read() == b"through"
    assert Path("fifo").is_fifo()


@pytest.mark.parametrize(
    "path", ["", ".", "new/", "new/.", "new/deeper/..", "missing/out", "x" * 300]
)
def test_an_impossible_name_is_refused(path, snapshot):
    with pytest.raises(OutputError, match="cannot write"):
        write(path, b"new", force=True)
    assert snapshot() == {}


@pytest.mark.parametrize("old", [{}, {"first": b"old", "second": b"old"}, {"second": b"old"}])
@pytest.mark.parametrize("when", ["before", "after"])
def test_files_written_together_survive_ctrl_c_at_any_step(old, when, snapshot):
    for name, content in old.items():
        Path(name).write_bytes(content)

    def interrupting(step, steps_left):
        def wrapped(*args, **options):
            due = next(steps_left) == 0
            if due and when == "before":
                raise KeyboardInterrupt
            try:
                return step(*args, **options)
            finally:
                contents = {data for name, data in snapshot().items() if not name.startswith(".")}
                assert not {b"old", b"new"} <= contents
                if due:
                    raise KeyboardInterrupt

        return wrapped

    for steps in count():
        steps_left = count(steps, -1)
        with pytest.MonkeyPatch.context() as patch:
            for owner, name in ((os, "fsync"), (os, "link"), (Path, "rename"), (Path, "replace")):
                patch.setattr(owner, name, interrupting(getattr(owner, name), steps_left))
            try:
                write_together([("first", b"new", 0o600), ("second", b"new", 0o666)], force=True)
                break
            except KeyboardInterrupt:
                assert snapshot() == old
    assert steps >= 6
    assert snapshot() == {"first": b"new", "second": b"new"}
