name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: sudo snap install nvim --classic # Ubuntu's package is too old for the tests
      - run: .ci/run

  action:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: pushcheck
        uses: ./ # zizmor: ignore[self-repository] actionlint checks the inputs of this form
        with:
          working-directory: examples
          only-new: false
          fail-on: never
      - name: Expect the three faults of the example
        shell: bash
        env:
          COUNT: ${{ steps.pushcheck.outputs.count }}
        run: test "$COUNT" = 3
