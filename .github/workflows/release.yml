# Builds the wheels, the source distribution and the binaries. For a tag, it drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # This comes first, since on Linux the wheel's container leaves files that only root can change.
      - name: Build the binary
        env:
          NAME: boneyard-${{ matrix.name }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --path . --locked --root "$RUNNER_TEMP/built" --target-dir "$RUNNER_TEMP/target"
          mkdir dist "$NAME"
          cp "$RUNNER_TEMP"/built/bin/* README.md LICENSE-* "$NAME"
          tar czf "dist/$NAME.tar.gz" "$NAME"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out dist
          manylinux: auto
      - name: Test the wheel
        run: |
          pip install dist/*.whl gymnasium pandas pettingzoo pytest
          boneyard --version
          pytest python
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
