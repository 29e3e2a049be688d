"""In place of the stock hook, which adds all of pydantic 1. Typer imports pydantic."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = collect_submodules(
    "pydantic", lambda name: not name.startswith(("pydantic.v1", "pydantic.mypy"))
)
