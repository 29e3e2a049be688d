import json
import shutil
import subprocess
import sys

import pytest

from absa_tui.base.errors import UserError
from absa_tui.pack import BUNDLED, MANIFEST, bundled_domains, load_pack


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED, tmp_path / "packs") / "restaurant"


def edit_manifest(folder, **changes):
    stored = json.loads((folder / MANIFEST).read_text())
    (folder / MANIFEST).write_text(json.dumps(stored | changes))


@pytest.mark.parametrize("domain", bundled_domains())
def test_bundled_packs_are_whole_and_small(domain):
    pack = load_pack(domain)
    assert pack.attributes[-1] == "overall"
    assert pack.tables
    assert pack.norms
    assert sum(map(len, pack.files.values())) < 20e6


def test_bundled_packs_share_one_encoder():
    assert [path.parent.name for path in BUNDLED.glob("*/encoder.onnx")] == ["shared"]


def test_a_changed_file_is_refused(folder):
    with (folder / "heads.onnx").open("ab") as file:
        file.write(b"\0")
    with pytest.raises(UserError, match=r"heads\.onnx does not match its checksum"):
        load_pack(folder)


def test_tables_fitted_with_other_models_are_refused(folder):
    edit_manifest(folder, temperatures=[3, 3, 3])
    with pytest.raises(UserError, match="fitted with other models"):
        load_pack(folder)


def test_a_newer_format_is_refused(folder):
    edit_manifest(folder, format_version=99)
    with pytest.raises(UserError, match="format version 99"):
        load_pack(folder)


@pytest.mark.parametrize("content", ["", "[]", '{"format_version": 1}'])
def test_a_damaged_manifest_is_named(folder, content):
    (folder / MANIFEST).write_text(content)
    with pytest.raises(UserError, match="is damaged"):
        load_pack(folder)


def test_a_folder_that_is_no_pack_is_named(tmp_path):
    with pytest.raises(UserError, match="is not a model pack"):
        load_pack(tmp_path)


def test_telemetry_is_off_before_onnxruntime_loads(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    code = """
import os, sys
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
from absa_tui.pack import load_pack
from absa_tui.scoring.scorer import Scorer
Scorer(load_pack("hotel"))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1"]
