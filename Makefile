# Each target sets up what it needs in .venv. Pick the interpreter with PYTHON=python3.13.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test lint bench browser pins

run: .venv/run-ready
	$(BIN)/python -m bayesss serve $(ARGS)

# One thread for each worker, or they would slow each other.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

quick: .venv/dev-ready
	$(PYTEST) -m "not slow" $(ARGS)

test: browser
	$(PYTEST) $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

# The system's Chromium if there is one, else Debian's as root, else Playwright's own.
browser: .venv/dev-ready
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
	    || { [ "$$(id -u)" = 0 ] && [ -e /etc/debian_version ] && .ci/apt-install chromium; } \
	    || $(BIN)/python -m playwright install chromium

# Rewrite both requirements files from pyproject.toml. ARGS=--upgrade moves the pins.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: .venv/dev-ready
	$(BIN)/python -m pip install --quiet uv
	$(COMPILE) pyproject.toml -o requirements.txt $(ARGS)
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("bayesss needs Python 3.11 or later: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@

.venv/dev-ready: requirements-dev.txt .venv/run-ready
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@
