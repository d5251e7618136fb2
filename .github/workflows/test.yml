name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      # Each runner has rustup, a C and C++ compiler, and Python.
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo test --locked --no-fail-fast
