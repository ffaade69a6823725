# Tests on three systems. A tag such as v1.2.0 also makes a release with their binaries and wheels.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked --no-fail-fast

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary needs a C library no older than the one that it was built with.
          - { os: ubuntu-22.04, name: life-linux-x86_64 }
          - { os: windows-latest, name: life-windows-x86_64 }
          - { os: macos-latest, name: life-macos-arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      NAME: ${{ matrix.name }}
      # The binary then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - name: Build the binary
        run: |
          cargo build --locked --release
          target/release/life identify glider
          mkdir dist "$NAME"
          cp -r LICENSE README.md docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/life.exe "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/life "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist --target-dir target/wheel
          manylinux: auto
      - name: Import the wheel
        run: |
          python -m pip install dist/*.whl
          python -I -c "import life"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
