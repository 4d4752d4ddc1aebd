# On a tag such as v0.1.0, builds the downloads for each system and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      # The templates are built into the programs, and must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Check that the tag is the version
        run: test "v$(cargo pkgid | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: pip install 'maturin==1.*'
      - run: .ci/dist dist
      - name: Answer the example
        run: |
          mkdir programs && tar -xzf dist/*.tar.gz -C programs --strip-components 1
          test "$(echo 4 1 6 | programs/marbles)" = '1 3'
          pip install --no-index dist/*.whl
          python -c 'import marbles_lab; assert marbles_lab.winning_moves(4, 6) == [1, 3]'
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
      - run: cat ./*/SHA256SUMS >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag SHA256SUMS ./*/*.tar.gz ./*/*.whl
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
