PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
VLLM_VERSIONS := 0.15.1 0.16.0 0.21.0 0.22.0 0.35.0
PARSERS_VERSIONS := 0.16.0 0.22.0 0.36.0
SDKS := openai anthropic google-genai botocore cohere mistralai ollama
MITMPROXY_VERSION := 12.3.2
# uv stumbles over pyenv's shims, so a Python of pyenv's is named by its path.
MITMPROXY_PYTHON ?= $(or $(lastword $(wildcard $(HOME)/.pyenv/versions/3.1[2-9].*/bin/python)),>=3.12)

# The tests start hopreplay hundreds of times, and would compile it each time.
unexport PYTHONDONTWRITEBYTECODE

# These start many processes or try every position, and would take `make test` past five minutes.
THOROUGH := tests/bundle tests/faults tests/locating tests/processes tests/pytest_plugin \
	tests/runner tests/try_app tests/test_limits.py tests/test_neighbours.py \
	tests/cli/test_missing.py tests/cli/test_record.py tests/cli/test_serve.py \
	tests/dialects/test_bedrock.py tests/dialects/test_direct.py tests/dialects/test_sdks.py \
	tests/readers/test_streaming.py tests/redaction/test_exits.py \
	tests/tracking/test_faults.py tests/tracking/test_many_users.py \
	tests/tracking/test_opaque_faults.py tests/tracking/test_openai_sdk.py \
	tests/tracking/test_settle.py

VERSION_TESTS ?= tests/cli/test_check.py tests/cli/test_missing.py tests/config tests/files tests/net \
	tests/redaction tests/pytest_plugin/test_fixture.py tests/test_neighbours.py

.PHONY: run test test-thorough bench run-bench test-install test-versions test-limits test-guard test-bundle test-browser screenshot test-scale test-dask test-sdks test-templates test-docker test-chains frameworks test-servers record-servers record-smollm3 servers test-vllm record-vllm vllm-releases parsers-survey record-parsers schemas lint format clean

run: $(VENV)/.base
	@$(BIN)/hopreplay run

test: $(VENV)/.test
	$(BIN)/pytest -q -n auto $(addprefix --ignore=,$(THOROUGH))

test-thorough: $(VENV)/.test
	$(BIN)/pytest -q -n auto $(THOROUGH)

test-install: $(VENV)/.test
	$(BIN)/pytest -q -n auto -m slow tests/test_install.py

test-versions: $(VENV)/.test
	PATH="$(abspath $(BIN)):$$PATH" sh tests/versions.sh $(abspath $(VENV))/versions $(BIN)/python $(VERSION_TESTS)

test-limits: $(VENV)/.test
	$(BIN)/pytest -q -m slow tests/test_limits.py

test-guard: $(VENV)/.test $(VENV)/.redis
	command -v redis-server || sh tests/chains/install-servers.sh
	$(BIN)/pytest -q -m slow tests/guard

test-bundle: $(VENV)/.test
	$(BIN)/pytest -q -n auto -m slow tests/bundle

test-browser: $(VENV)/.test $(VENV)/.browser
	sh tests/browser/install-chromium.sh
	$(BIN)/pytest -q -m slow tests/browser

screenshot: $(VENV)/.test $(VENV)/.browser
	sh tests/browser/install-chromium.sh fonts-inter fonts-jetbrains-mono
	$(BIN)/python -m tests.browser.screenshot

test-scale: $(VENV)/.test
	$(BIN)/pytest -q -m slow tests/pytest_plugin

test-dask: $(VENV)/.test $(VENV)/.dask
	$(BIN)/pytest -q -m slow tests/readers/test_streaming.py

test-templates: $(VENV)/.test $(VENV)/.transformers
	$(BIN)/pytest -q -m slow tests/templates

test-sdks:
	test -x $(VENV)/sdks/bin/python || $(PYTHON) -m venv $(VENV)/sdks
	$(VENV)/sdks/bin/python -m pip install -q --upgrade -e . pytest $(SDKS)
	$(VENV)/sdks/bin/pytest -q -m slow tests/sdks

test-docker: $(VENV)/.test
	$(BIN)/pytest -q -rs -m slow tests/test_docker.py

test-chains: $(VENV)/.test $(VENV)/.postgres
	sh tests/chains/install-servers.sh
	$(BIN)/pytest -q -m slow tests/chains

frameworks: $(VENV)/.test
	$(BIN)/python -m tests.apps $(APPS)

test-servers: servers
	$(BIN)/pytest -q -m slow tests/servers

record-servers: servers
	$(BIN)/python -m tests.servers.record

servers: $(VENV)/.test
	$(BIN)/python -m tests.servers.install

record-smollm3: $(VENV)/.test
	$(BIN)/python -m tests.servers.smollm3.record

test-vllm: vllm-releases
	$(BIN)/python tests/vllm_bench/install_sglang.py
	$(BIN)/pytest -q -m slow tests/vllm_bench

record-vllm: vllm-releases
	$(BIN)/python -m tests.vllm_bench.record

parsers-survey record-parsers: VLLM_VERSIONS := $(PARSERS_VERSIONS)
parsers-survey: vllm-releases
	$(BIN)/python -m tests.parsers.survey $(PARSERS_VERSIONS)

record-parsers: vllm-releases
	$(BIN)/python -m tests.parsers.record

vllm-releases: $(VENV)/.test
	for version in $(VLLM_VERSIONS); do $(BIN)/python tests/vllm_bench/install.py $$version || exit; done

# mitmproxy pins its dependencies and needs a newer Python, so it gets an environment of its own.
# The benchmarks get one too, since pytest won't start with both cassetter and pytest-recording.
bench:
	@$(MAKE) --no-print-directory VENV=$(VENV)/bench run-bench

run-bench: $(VENV)/.bench
	UV_TOOL_DIR=$(VENV)/tools UV_TOOL_BIN_DIR=$(BIN) $(BIN)/uv tool install -q --python '$(MITMPROXY_PYTHON)' mitmproxy==$(MITMPROXY_VERSION)
	@$(BIN)/python -m benchmarks $(BENCH)

schemas: $(VENV)/.base
	$(BIN)/python schemas/generate.py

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
