PYTHON ?= python3
# Relative, so that a space in the folder's name does no harm.
BIN := .venv/bin
export VIRTUAL_ENV := $(CURDIR)/.venv
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python
TUNE := cargo run --release --locked --quiet --example tune --
WEIGHTS := src/engine/eval/weights.bin
GAMES ?= 30000
SEED ?= 1
FLOOR ?= ../shared/floor.c
ALL_CORES := -n auto --dist worksteal
PROFILE := quick
# Training is three times as fast if glibc keeps the large arrays that each step frees.
REUSING_MEMORY := MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_ARENA_MAX=1

.PHONY: test quick pythons lint fuzz bench packages targets docs notebooks stubs notices weights tuning \
	solver-tuning develop

test: develop .venv/colab/ready .venv/old-pytest/ready  # every Rust and Python test
	cargo test --locked
	$(BIN)/pytest $(ALL_CORES)
	PYTHONPATH=python .venv/colab/bin/python -m pytest tests/widget/test_widget.py
	PYTHONPATH="$$PWD/python" PYTEST_PLUGINS=_tictactoe_rs_pytest .venv/old-pytest/bin/python \
		-m pytest -p pytester --disable-warnings tests/plugin/test_plugin.py

quick: develop  # the Python tests that are not marked slow
	$(BIN)/pytest $(ALL_CORES) -m "not slow" --ignore tests/widget/test_browser.py --ignore tests/widget/test_kernel.py

pythons: .venv/dev  # the quick tests on the oldest, the newest and a free-threaded Python
	.ci/other-python oldest python=3.10 --group lowest
	.ci/other-python newest python=3.15
	.ci/other-python free-threaded python-freethreading=3.14

lint: develop
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest tictactoe_rs --mypy-config-file pyproject.toml \
		--allowlist .ci/stubtest_allowlist.txt

fuzz: develop  # damaged positions, pickles, dicts, games and proofs, for SECONDS
	$(BIN)/python tests/support/fuzz.py $(or $(SECONDS),300)

bench: PROFILE := release
bench: develop .venv/bench  # all topics, or some: make bench TOPICS=judging
	FLOOR="$(FLOOR)" $(BIN)/python benches/run.py $(TOPICS)

packages: .venv/dev .venv/packages  # the sdist, and from it a portable wheel, tried as a user would
	rm -rf dist
	PATH="$$PWD/$(BIN):$$PATH" .ci/without-paths maturin build --release --locked --sdist \
		--zig --compatibility manylinux2014 --compression-level 9 --interpreter python --out dist
	$(BIN)/auditwheel show dist/*.whl | tr -d '\n' | grep -E 'tag: *"manylinux_2_(5|12|17)_'
	$(BIN)/python .ci/clean_install.py dist/*.whl

targets: .venv/dev  # whether the crate compiles for macOS, Windows, Arm and WebAssembly
	.ci/other-targets

docs: .venv/docs  # the manual as a site in target/site; a warning or a broken link fails it
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --doctree-dir target/doctrees \
		docs target/site

notebooks: develop  # renew the saved outputs of the manual's notebooks
	$(BIN)/jupyter nbconvert --execute --inplace --ExecutePreprocessor.record_timing=False \
		--ExecutePreprocessor.store_widget_state=False docs/*.ipynb

stubs: develop  # copy the docstrings from Rust into the stub
	$(BIN)/python .ci/stub_docs.py
	$(BIN)/ruff format --quiet python

notices: .venv/dev
	$(BIN)/python .ci/notices.py

# One generation of the network. It plays GAMES against itself, a new one learns from those and all
# that are left from earlier runs, and replaces it if it wins their match. Give each run a new SEED.
weights: .venv/train
	mkdir -p target/games target/samples
	$(TUNE) play $(GAMES) 2000 $(SEED) $(WEIGHTS) > target/games/$(SEED)
	$(TUNE) samples target/samples target/games/*
	$(REUSING_MEMORY) $(BIN)/python benches/train.py target/samples target/weights.bin \
		--parent $(WEIGHTS) --seed $(SEED)
	$(TUNE) duel 1000 4ms target/weights.bin $(WEIGHTS)
	cp target/weights.bin $(WEIGHTS)

tuning:  # prints better values for src/engine/search/tuning.rs; keep them only if they win a `tune duel`
	$(TUNE) search 2400 4ms $(WEIGHTS)

solver-tuning:  # prints better values for src/solver/tuning.rs; over half an hour on two idle cores
	$(TUNE) solver short 12000
	$(TUNE) solver long 5000
	$(TUNE) solver many 2400

develop: .venv/installed  # builds in place, which takes no time if nothing has changed
	$(BIN)/maturin develop --profile $(PROFILE) --locked --quiet --skip-install

.venv/installed: .venv/dev docs/pypi.md  # the package's commands, plugin and metadata
	PIP_QUIET=1 $(BIN)/maturin develop --profile $(PROFILE) --locked --quiet
	touch $@

.venv/dev .venv/bench .venv/docs .venv/packages .venv/train: .venv/%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

# Environments with old packages: the widgets that Colab has, and the oldest pytest.
.venv/%/ready: pyproject.toml | .venv/dev
	$(PYTHON) -m venv --without-pip .venv/$*
	$(BIN)/python -m pip --python .venv/$*/bin/python install --quiet --group $*
	touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv
