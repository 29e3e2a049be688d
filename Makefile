PYTHON ?= python3
DATA ?= ../shared/data
VENV := .venv
BIN := $(VENV)/bin
# The binary has an environment of its own, so that nothing of the trainer's can get into it.
BINARY_VENV := build/venv
PINS := pyproject.toml constraints.txt
INSTALL := -m pip install --quiet --constraint constraints.txt --editable
PYINSTALLER := $(BINARY_VENV)/bin/python -m PyInstaller --noconfirm --log-level WARN build.spec
# Its default, 9, takes several times as long for much the same size.
export PYINSTALLER_ZLIB_COMPRESSION_LEVEL := 6

.PHONY: demo test bench binary binary-folder clean

demo: $(VENV)/.app
	$(BIN)/absa-tui --demo

test: $(VENV)/.dev binary
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	ABSA_DATA="$(DATA)" $(BIN)/pytest

bench: $(VENV)/.dev binary
	$(BIN)/python -m scripts.bench "$(DATA)" $(BENCH)

binary: $(BINARY_VENV)/.binary
	$(PYINSTALLER)

binary-folder: $(BINARY_VENV)/.binary
	$(PYINSTALLER) -- --folder

clean:
	rm -rf $(VENV) build dist

$(BIN)/python $(BINARY_VENV)/bin/python:
	$(PYTHON) -m venv $(@:/bin/python=)

$(VENV)/.app: $(PINS) | $(BIN)/python
	$(BIN)/python $(INSTALL) .
	touch $@

$(VENV)/.dev: $(PINS) | $(BIN)/python
	$(BIN)/python $(INSTALL) ".[train,dev]"
	touch $@

$(BINARY_VENV)/.binary: $(PINS) | $(BINARY_VENV)/bin/python
	$(BINARY_VENV)/bin/python $(INSTALL) ".[binary]" --no-compile
	touch $@
