"""What only a process of its own can show."""

import os
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


def python(code, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-c", code, *arguments], timeout=300, **options)


def test_nothing_heavy_is_imported_before_the_screens(reviews):
    code = """
import sys, types
heavy = {"numpy", "duckdb", "onnxruntime", "jinja2"}
screens = types.SimpleNamespace(launch=lambda *_: print(sorted(heavy & sys.modules.keys())))
sys.modules["absa_tui.ui.app"] = screens
sys.stdin.isatty = sys.stdout.isatty = lambda: True
from absa_tui.command.cli import main
main()
"""
    options = "data --domain hotel --since 2024-02-01 --until 2024-Q3 --column text=text"
    assert python(code, *options.split()).stdout.strip() == b"[]"


def test_output_is_utf8_on_any_console_and_python_opens_no_socket(reviews):
    code = """
import os, sys
local = "socket.gethostname"  # what platform.system() calls on Windows
sys.addaudithook(lambda event, _: event.startswith("socket.") and event != local and os._exit(9))
from absa_tui.command.cli import main
main()
"""
    done = python(code, "data", "--out", "-", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "Crème" in done.stdout.decode("utf-8")


@posix
def test_a_closed_pipe_ends_quietly(absa):
    told = absa("data", "--out", "-").err
    reading, writing = os.pipe()
    os.close(reading)
    done = python("import absa_tui.__main__", "data", "--out", "-", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr.decode()) == (0, told)


@posix
def test_ctrl_c_during_a_query_ends_quietly(reviews):
    code = """
import os, signal, threading, duckdb
from absa_tui.command import cli, headless
def run(*_, **__):
    database = duckdb.connect(config={"threads": 1})
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    database.execute("SELECT sum(hash(range)) FROM range(10000000000)").fetchall()
headless.run = run
signal.signal(signal.SIGINT, signal.default_int_handler)
cli.main()
"""
    done = python(code, "data", "--out", "out.csv")
    assert (done.returncode, done.stderr) == (130, b"")
