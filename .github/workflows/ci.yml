name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test
    runs-on: ${{ matrix.os }}
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14", "3.14t"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: cargo test --locked
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install --group quick .
      - run: python -m pytest -m "not slow" --ignore tests/widget/test_browser.py --ignore tests/widget/test_kernel.py --ignore tests/project/test_docs.py

  docs:
    name: Manual
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make docs
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  pages:
    name: Publish the manual
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_MANUAL == 'true'
    needs: [test, docs]
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      pages: write # to deploy
      id-token: write # to show that the site comes from this workflow
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  wheels:
    name: Wheels
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ${{ matrix.os }}
    permissions:
      contents: read
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, options: --zig --compatibility manylinux2014 }
          - { os: ubuntu-latest, target: aarch64-unknown-linux-gnu, options: --zig --compatibility manylinux2014 }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, options: --zig --compatibility musllinux_1_2 }
          - { os: ubuntu-latest, target: aarch64-unknown-linux-musl, options: --zig --compatibility musllinux_1_2 }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      OPTIONS: ${{ matrix.options }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: rustup target add "$TARGET"
      - run: python -m pip install "maturin[zig]>=1.16,<2"
      - name: Build for every supported Python
        run: |
          read -ra options <<< "$OPTIONS"
          .ci/without-paths maturin build --release --locked --out dist --target "$TARGET" \
            --compression-level 9 \
            "${options[@]}" --interpreter 3.10 3.11 3.12 3.13 3.14 3.14t 3.15 3.15t
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  sdist:
    name: Source
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  publish:
    name: Publish
    needs: [wheels, sdist]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # for trusted publishing
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
