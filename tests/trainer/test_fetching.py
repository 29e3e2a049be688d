import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from absa_tui.base.errors import UserError
from trainer.datasets.fetching import SOURCES, PinnedFile, fetch, read_sources
from trainer.datasets.recipe import read_recipe

CONTENT = b"<sentences/>"
SOURCE = PinnedFile(
    "set/train.xml", "lab/data", "abc", "a b.xml", hashlib.sha256(CONTENT).hexdigest()
)


@pytest.fixture
def served(tmp_path):
    """The address of a local server, and the one file that it has."""
    file = tmp_path / "server" / "lab" / "data" / "abc" / "a b.xml"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "server")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", file
        server.shutdown()


def test_a_file_is_downloaded_once(served, tmp_path):
    origin, remote = served
    path = tmp_path / "public" / "set" / "train.xml"
    assert list(fetch([SOURCE], tmp_path / "public", origin)) == [(path, True)]
    assert path.read_bytes() == CONTENT
    remote.unlink()
    assert list(fetch([SOURCE], tmp_path / "public", origin)) == [(path, False)]


def test_wrong_or_missing_bytes_are_not_saved(served, tmp_path):
    origin, remote = served
    remote.write_bytes(b"changed")
    with pytest.raises(UserError, match="does not match its checksum"):
        list(fetch([SOURCE], tmp_path / "public", origin))
    remote.unlink()
    with pytest.raises(UserError, match="404"):
        list(fetch([SOURCE], tmp_path / "public", origin))
    assert not (tmp_path / "public").exists()


def test_every_public_file_of_the_recipe_is_pinned():
    recipe = read_recipe()
    named = [name for one in recipe["sets"] for name in one["train"] + one.get("test", [])]
    named += [one["test"] for one in recipe["targeted"]]
    pinned = {f"public/{source.path}" for source in read_sources(SOURCES)}
    assert {name for name in named if name.startswith("public/")} <= pinned
