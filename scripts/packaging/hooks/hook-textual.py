"""Textual imports each widget by name when it is first used."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = collect_submodules("textual.widgets")
