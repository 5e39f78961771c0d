PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export VIRTUAL_ENV := $(CURDIR)/.venv
export PYO3_PYTHON := $(BIN)/python

.PHONY: test quick fuzz stubs lint bench packages develop

test: develop .venv/colab/ready  # every Rust and Python test
	cargo test --locked
	$(BIN)/pytest
	PYTHONPATH=python .venv/colab/bin/python -m pytest tests/test_widget.py

quick: develop  # the Python tests that are not marked slow
	$(BIN)/pytest -m "not slow"

fuzz: develop  # damaged positions, pickles and dicts, for SECONDS
	$(BIN)/python tests/fuzz.py $(or $(SECONDS),300)

stubs: develop  # copy the docstrings from Rust into the stub
	$(BIN)/python tests/stub_docs.py
	$(BIN)/ruff format --quiet python

lint: develop
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest tictactoe_rs --allowlist tests/stubtest_allowlist.txt

bench: develop .venv/bench  # all topics, or some: make bench TOPICS=judging
	$(BIN)/python benches/run.py $(TOPICS)

packages: .venv/dev  # build the sdist and a wheel from it, then try that wheel as a user would
	rm -rf dist
	$(BIN)/python -m build
	$(BIN)/python tests/clean_install.py dist/*.whl

develop: .venv/dev
	PIP_QUIET=1 $(BIN)/maturin develop --release --locked --quiet

.venv/dev .venv/bench: .venv/%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

.venv/colab/ready: pyproject.toml | .venv/dev  # the old widget packages that Colab has
	$(PYTHON) -m venv --without-pip .venv/colab
	$(BIN)/python -m pip --python .venv/colab/bin/python install --quiet --group colab
	touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv
