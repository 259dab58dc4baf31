"""Writes that fail half-way, in processes whose files may not grow past a limit."""

import os
import resource
import stat
import subprocess
import sys

import pytest

from bayesss.files.output import write_whole

TABLE = "n,x\n" + "200,26\n" * 3000  # Its results overfill a pipe.


@pytest.fixture
def batch(tmp_path):
    """Starts `bayesss batch`, with room for `room` bytes in any file."""
    (tmp_path / "in.csv").write_text(TABLE)

    def start(*options, room=resource.RLIM_INFINITY, unbuffered="", stdout=subprocess.PIPE):
        return subprocess.Popen(
            [sys.executable, "-B", "-m", "bayesss", "batch", tmp_path / "in.csv", *options],
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )

    return start


def ending(process):
    """The exit status, and what was said after the two lines that every run starts with."""
    said = process.communicate()[1].decode().splitlines()
    return process.returncode, said[2:]


@pytest.mark.parametrize("option", ["--out", "--report"])
@pytest.mark.slow
def test_a_failed_write_leaves_the_old_file(batch, tmp_path, option):
    old = tmp_path / "old"
    old.write_text("good")
    status, (line,) = ending(batch(option, old, room=1000))
    assert (status, old.read_text()) == (2, "good")
    assert str(old) in line
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "old"}


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.slow
def test_a_cut_standard_output_is_a_failure(batch, tmp_path, unbuffered):
    with (tmp_path / "out.csv").open("wb") as file:
        status, said = ending(batch(room=1000, unbuffered=unbuffered, stdout=file))
    assert (status, len(said)) == (2, 1)


@pytest.mark.slow
def test_a_reader_that_leaves_early_gets_no_complaint(batch):
    with batch() as process:
        assert process.stdout.read(4) == b"n,x,"
        process.stdout.close()
        assert len(process.stderr.readlines()) == 2
    assert process.returncode == 141


@pytest.mark.slow
def test_standard_output_by_name_is_appended_to(batch, tmp_path):
    log = tmp_path / "log"
    log.write_text("before\n")
    with log.open("ab") as file:
        assert ending(batch("--out", "/dev/stdout", stdout=file))[0] == 0
    assert log.read_text().startswith("before\nn,x,")
    assert log.read_text().count("\n") == 1 + TABLE.count("\n")


def test_a_link_is_followed_and_permissions_stay(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o640)


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").write_bytes(b"")
    write_whole(tmp_path / "new", b"")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_named_pipe_is_written_to_and_stays_one(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"rows")
        assert reader.read() == b"rows"
    assert pipe.is_fifo()
