name: Package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # An executable needs at least the C library that it was built with, hence the older Ubuntu.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python -m pip install uv
      - if: runner.os == 'Linux'
        run: bash .ci/system-packages
      - name: Build
        run: uv run --isolated --locked --no-dev --group package packaging/build.py
      - name: Try the archive
        run: |
          LINREG_GUI_ARCHIVE=$(find dist -maxdepth 1 -type f)
          export LINREG_GUI_ARCHIVE
          uv run --locked pytest -m packaging tests/packaging
      - uses: actions/upload-artifact@v4
        with:
          name: regression-lab-${{ runner.os }}
          path: |
            dist/*.tar.xz
            dist/*.zip
          compression-level: 0
          if-no-files-found: error
