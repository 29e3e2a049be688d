"""An export that is stopped or killed half-way leaves no review text behind."""

import os
import signal
import stat
import subprocess
import sys
import tempfile

import pytest

from absa_tui.base.scratch import sweep
from absa_tui.export import write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")

STALLING_EXPORT = """
import signal, sys
from absa_tui.command.cli import main
from absa_tui.export import files
def stall(table, file):
    print("The soup was cold.", file=file, flush=True)
    print("writing", flush=True)
    sys.stdin.read()
files.write_json_lines = stall
signal.signal(signal.SIGTERM, signal.SIG_DFL)
main(["reviews.csv", "--domain", "restaurant", "--out", "out/sentences.jsonl"])
"""


@pytest.fixture
def stalled(tmp_path, monkeypatch):
    """The command in the middle of writing to out/, with temp/ as the temporary folder."""
    for name in ("out", "temp"):
        (tmp_path / name).mkdir()
    (tmp_path / "reviews.csv").write_text("text,stars\nThe soup was cold and so were we.,2\n")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STALLING_EXPORT], cwd=tmp_path, **pipes) as run:
        assert run.stdout.readline() == b"writing\n"
        yield run
        run.kill()


def leftovers(folder):
    return [*folder.glob("out/*"), *folder.glob("temp/absa-tui*")]


def permissions(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_stopped_export_cleans_up(stalled, tmp_path):
    stalled.terminate()
    assert stalled.wait() == 128 + signal.SIGTERM
    assert leftovers(tmp_path) == []


def test_a_partial_file_is_private_and_is_swept_once_its_run_is_dead(stalled, tmp_path):
    sweep()
    (partial,) = tmp_path.glob("out/*")
    assert partial.read_text() == "The soup was cold.\n"
    assert permissions(partial) == 0o600
    stalled.kill()
    stalled.wait()
    assert partial in leftovers(tmp_path)
    sweep()
    assert leftovers(tmp_path) == []


def test_an_export_removes_old_partial_files_beside_it_and_nothing_else(demo, tmp_path):
    old, kept = [".out.csv.0123abcd.partial"], [".film.partial", "a.0123abcd.partial"]
    for name in old + kept:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / (fresh := ".absa-tui.89abcdef.partial")).touch()
    write(demo, tmp_path / "out.csv")
    assert {path.name for path in tmp_path.iterdir()} == {*kept, fresh, "out.csv"}


def test_a_finished_file_has_the_usual_permissions_or_those_of_the_old_one(demo, tmp_path):
    (usual := tmp_path / "usual").touch()
    write(demo, path := tmp_path / "out.csv")
    assert permissions(path) == permissions(usual)
    path.chmod(0o640)
    write(demo, path)
    assert permissions(path) == 0o640
