PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-install test-docker lint format clean

run: $(VENV)/.base
	@$(BIN)/hopreplay run

test: $(VENV)/.test
	$(BIN)/pytest -q -n auto

test-install: $(VENV)/.test
	$(BIN)/pytest -q -n auto -m slow tests/test_install.py

test-docker: $(VENV)/.test
	$(BIN)/pytest -q -rs -m slow tests/test_docker.py

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.lint
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

clean:
	rm -rf $(VENV) .hopreplay dist

$(VENV)/.base: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e .
	@touch $@

# One stamp for each extra in pyproject.toml.
$(VENV)/.%: $(VENV)/.base
	$(BIN)/python -m pip install -q -e '.[$*]'
	@touch $@
