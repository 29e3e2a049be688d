name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tests, and publishes nothing

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux binary needs the glibc it was built on, so that is not left to the runner.
          - platform: linux-x86_64
            runner: ubuntu-latest
            container: python:3.11-bookworm
            scripts: bin
          - platform: macos-arm64
            runner: macos-latest
            scripts: bin
          - platform: windows-x86_64
            runner: windows-latest
            scripts: Scripts
            suffix: .exe
    env:
      PYTHON: build/venv/${{ matrix.scripts }}/python
      PROGRAM: absa-tui${{ matrix.suffix }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - name: Keep line endings, which the packs' checksums cover
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"

      - name: Build
        run: |
          python -m venv build/venv
          "$PYTHON" -m pip install --constraint constraints.txt --editable ".[binary]"
          "$PYTHON" -m PyInstaller --noconfirm build.spec
          "$PYTHON" -m PyInstaller --noconfirm build.spec -- --folder

      - name: Test
        run: |
          "$PYTHON" -m pip install --constraint constraints.txt --editable ".[dev]"
          ABSA_BINARY="dist/$PROGRAM" "$PYTHON" -m pytest tests/binary
          ABSA_BINARY="dist/absa-tui-folder/$PROGRAM" "$PYTHON" -m pytest tests/binary

      - name: Pack, each with the licence notices
        run: |
          mkdir release
          cd dist
          if [ "$RUNNER_OS" = Windows ]; then
            pack() { 7z a "../release/$1.zip" "$2" THIRD-PARTY-NOTICES.txt; }
          else
            pack() { tar -czf "../release/$1.tar.gz" "$2" THIRD-PARTY-NOTICES.txt; }
          fi
          pack "absa-tui-$PLATFORM" "$PROGRAM"
          pack "absa-tui-$PLATFORM-folder" absa-tui-folder
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: release/
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Publish, with checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum absa-tui-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes absa-tui-* SHA256SUMS
