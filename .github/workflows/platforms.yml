# This file has never run: the project has had no GitHub runner, and no Windows or macOS machine.
name: Platforms

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup default 1.95.0 && rustup component add clippy rustfmt
      - run: .ci/run

  release:
    strategy:
      fail-fast: false
      matrix:
        platform: [linux, windows, web]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: tools/release ${{ matrix.platform }}
      - if: matrix.platform == 'web'
        run: CHROMIUM=$(command -v google-chrome) tools/platforms web
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/dist/${{ matrix.platform }}

  # With no GPU, Windows draws with WARP, and macOS with its virtual Metal device.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: cargo build --release --locked --workspace --bins
      - run: cargo test --release --locked --workspace --no-fail-fast --lib --test render --test sim
      - uses: actions/upload-artifact@v4
        with:
          name: programs-${{ matrix.os }}
          path: |
            target/release/circuitmind*
            target/release/ferrite*
            !target/release/*.d
            !target/release/*.pdb

  # The Windows archive itself, on Windows.
  windows-archive:
    needs: release
    runs-on: windows-2025
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist
      - run: cd dist && sha256sum --check SHA256SUMS
      - run: dist/circuitmind.exe sim --seed 1 --runs 6
      - run: dist/circuitmind.exe shot combat --size 640x360 --quality medium --out combat.png
      - run: dist/ferrite.exe thumb assets/models/weapons/pulse-pistol.glb --out pistol.png
