#!/bin/bash
# Builds absa-tui.exe under Wine, tests it and the screens, and compares its ratings with Linux's.
#
#     scripts/packaging/wine.sh [FOLDER]    # by default build/wine
#
# Needs Wine 10 (Debian 12's Wine 8 is too old), micromamba, and the .venv that `make demo` makes.
# WINE and PYTHON name another Wine and another Linux Python with the app installed.
set -euo pipefail
folder=$(realpath -m "${1:-$(dirname "$0")/../../build/wine}")
cd "$(dirname "$0")/../.."
wine=${WINE:-wine} python=${PYTHON:-.venv/bin/python}
windows=$folder/python packages=$folder/python/Lib/site-packages exe=$folder/dist/absa-tui.exe

export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
export WINEPATH="Z:$windows;Z:$windows/Library/bin"

if [ ! -d "$windows" ]; then
    micromamba create --yes --quiet --prefix "$windows" --platform win-64 -c conda-forge python=3.11
    rm -r "${windows:?}/lib"  # laid out for Linux, and to Windows the same name as Lib
fi
# pip reads markers as on Linux, so what only Windows needs is named here.
"$python" -m pip install --quiet --upgrade --no-compile --constraint constraints.txt \
    --target "$packages" --platform win_amd64 --python-version 3.11 --only-binary :all: \
    ".[binary]" colorama pefile pywin32-ctypes hypothesis pytest pytest-asyncio xlsxwriter

"$wine" wineboot --init
# Wine's own C runtime lacks functions that NumPy calls.
cp --remove-destination "$windows/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"

"$wine" "$windows/python.exe" -m PyInstaller --noconfirm --log-level WARN \
    --workpath "Z:$folder/work" --distpath "Z:$folder/dist" build.spec
ABSA_BINARY=Z:$exe "$wine" "$windows/python.exe" -m pytest tests/binary tests/ui

"$wine" "$exe" --demo --no-cache --out - | cmp - <("$python" -m absa_tui --demo --no-cache --out -)
echo "$exe gives the same ratings as Linux."
