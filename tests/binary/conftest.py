"""The built file: dist/absa-tui, or the one that ABSA_BINARY names."""

import os
import subprocess
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from absa_tui.command import cli

BUILT = Path(__file__).parents[2] / "dist" / ("absa-tui.exe" if os.name == "nt" else "absa-tui")


@pytest.fixture(scope="session")
def binary():
    if named := os.environ.get("ABSA_BINARY"):
        return Path(named).resolve(strict=True)
    if not BUILT.is_file():
        pytest.skip("no binary: make binary")
    return BUILT


@pytest.fixture
def one_file(binary):
    if binary.with_name("_internal").is_dir():
        pytest.skip("this is the folder build")
    return binary


@pytest.fixture(autouse=True)
def folder(binary, tmp_path, monkeypatch):
    """Far from the checkout, and awkwardly named."""
    folder = tmp_path / "mes données"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(binary):
    def run(*arguments, program=binary, **options):
        return subprocess.run([program, *arguments], capture_output=True, timeout=300, **options)

    return run


@pytest.fixture
def package():
    """Runs the same command from the source. It shares no cached score with the binary."""

    def package(*arguments):
        with pytest.raises(SystemExit) as ended:
            cli.main([*arguments, "--no-cache"])
        assert ended.value.code == 0

    return package


@pytest.fixture
def contents():
    """A file's bytes, a workbook's cells (its bytes hold the time), or a folder's files."""

    def contents(path):
        path = Path(path)
        if path.is_dir():
            return {file.name: contents(file) for file in path.iterdir()}
        if path.suffix != ".xlsx":
            return path.read_bytes()
        with CalamineWorkbook.from_path(path) as book:
            sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
            return {sheet.name: sheet.to_python() for sheet in sheets}

    return contents
