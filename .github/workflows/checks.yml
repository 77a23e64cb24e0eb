name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python3 run.py lint
      - run: |
          DECKODDS_TEST_POSTGRES=$(.ci/postgres start "$(mktemp -d)")
          export DECKODDS_TEST_POSTGRES
          DECKODDS_REQUIRE_POSTGRES=1 python3 run.py test

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: |
          python3 -m pip install uv
          uv venv lowest
          uv pip install --python lowest --resolution lowest-direct --editable ".[postgres]"
          uv pip install --python lowest hypothesis pytest pytest-xdist
      - run: lowest/bin/python -m pytest -n auto --ignore tests/web/browser
