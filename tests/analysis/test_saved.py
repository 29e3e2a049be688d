import pytest

from absa_tui.analysis.watch import StoredWatch
from absa_tui.base.errors import UserError


def test_a_watch_list_that_cannot_be_stored_says_so(home, monkeypatch):
    (home / "a-file").touch()
    monkeypatch.setenv("ABSA_TUI_HOME", str(home / "a-file"))
    with pytest.raises(UserError, match="Cannot write"):
        StoredWatch().set_terms(["pigeon"])
