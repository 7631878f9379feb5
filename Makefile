PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --python-version 3.11 --no-header --no-annotate

# The tests start many servers, each of which would compile litellm anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test lint bench schemas lock

play: .venv/.play
	$(BIN)/dave play $(ARGS)

test: lint .venv/.system
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python scripts/lint_cpp.py
	npm run --silent lint

bench: .venv/.dev .venv/.system
	$(BIN)/python -m bench $(ARGS)

schemas: .venv/.dev
	$(BIN)/python scripts/write_schemas.py

lock: $(BIN)/uv
	$(COMPILE) pyproject.toml --group build --group dev -o requirements-dev.lock
	$(COMPILE) pyproject.toml --group build --constraint requirements-dev.lock -o requirements.lock

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dave needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv==0.14.0

.venv/.play: requirements.lock pyproject.toml | $(BIN)/uv
	$(INSTALL) --require-hashes -r requirements.lock
	$(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.dev: requirements-dev.lock .venv/.play
	$(INSTALL) --require-hashes -r requirements-dev.lock
	@touch $@

.venv/.system: scripts/install_system.sh | $(BIN)/uv
	sh scripts/install_system.sh
	@touch $@

node_modules/.package-lock.json: package-lock.json | .venv/.system
	npm ci --silent --no-audit --no-fund
