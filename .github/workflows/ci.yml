name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
  # Stored outputs must hold at both ends of the supported range.
  notebooks:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        include:
          - { python: "3.11", resolution: lowest-direct }
          - { python: "3.x", resolution: highest }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install uv
      - run: uv run --python python --resolution ${{ matrix.resolution }} --group dev pytest notebooks
