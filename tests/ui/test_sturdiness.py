"""No key, window size or toast may crash or freeze the app."""

import os
import time
from pathlib import Path

import pytest
from textual.widgets._toast import Toast

from absa_tui.ui.widgets.finder import path_of

TABS = [*"123456789", "2 enter", "2 end 3 enter"]
DIALOGS = [
    "equals_sign",
    "x",
    "x enter",
    "question_mark",
    "f",
    "p",
    "8 enter",
    "8 e",
    "2 left i",
    "9 enter",
    "ctrl+p",
]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("6 s s", "by year"),
        ("6 s end s", "by year"),
        ("2 down down slash B i r", "Birch"),
        ("2 end g down enter", "grouped by"),
        ("8 end slash 4 7", "Visit 47"),
    ],
)
async def test_an_answer_may_shrink_under_the_cursor(user, keys, expected):
    assert expected in await user.press(*keys.split())


async def test_every_tab_and_dialog_is_drawn_at_any_size(user):
    for keys in [*TABS, *DIALOGS[:-1]]:
        before = await user.press(*keys.split())
        for size in (56, 20), (9, 30), (1, 1), (80, 24):
            await user.resize(*size)
        assert user.sees.split()[0] == before.split()[0]
        while len(user.app.screen_stack) > 2:
            await user.press("escape")


async def test_ctrl_c_quits_from_every_dialog(user, monkeypatch):
    quits = []
    monkeypatch.setattr(user.app, "exit", lambda: quits.append(len(user.app.screen_stack)))
    for keys in DIALOGS:
        await user.press(*keys.split(), "ctrl+c")
        while len(user.app.screen_stack) > 2:
            await user.press("escape")
    assert quits == [3] * len(DIALOGS)


async def test_a_toast_rebuilt_as_it_expires_has_time_left(user):
    """Textual's timer spins without awaiting when it is given a negative time."""
    user.app.notify("Saved")
    await user.press("down")
    (notification,) = user.app._notifications
    notification.raised_at = time.time() - 60
    assert notification.has_expired
    assert Toast(notification)._timeout > 0


@pytest.mark.skipif(os.sep == "\\", reason="there a backslash separates folders")
@pytest.mark.parametrize(
    "dropped",
    [
        r"/tmp/Joe\'s\ reviews\ \(2\).csv ",
        r"'/tmp/Joe'\''s reviews (2).csv'",
        '''"/tmp/Joe's reviews (2).csv"''',
        "/tmp/Joe's reviews (2).csv",
    ],
)
def test_a_dropped_path_is_read_as_each_terminal_writes_it(dropped):
    assert path_of(dropped) == Path("/tmp/Joe's reviews (2).csv")


def test_a_path_dropped_in_quotes_as_on_windows_keeps_its_separators(tmp_path):
    path = tmp_path / "new" / "mes données (2).csv"
    assert path_of(f'"{path}"') == path


@pytest.mark.skipif(os.sep == "\\", reason="there a backslash separates folders")
async def test_the_picker_opens_a_path_dropped_on_macos(using, made_up, reviews_file):
    moved = reviews_file.rename(reviews_file.with_name("my reviews.csv"))
    async with using() as user:
        await user.paste(str(moved).replace(" ", "\\ ") + " ")
        assert "Birch" in await user.press("enter")
