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
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@6d4fd22b20465ccc0f7354476588e8df7c9ca0e0 # v7.1.0
        with:
          python-version: "3.15"
      - uses: actions/setup-go@d8cbb8045d7f43706b9177cceb36c1f91a6644d5 # v7.1.0
        with:
          go-version: "1.27"
          cache: false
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
