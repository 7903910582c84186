# Everything is installed inside the checkout: uv in .tools/, the project and its dependencies in .venv/.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
SYNC := $(UV) sync --quiet --frozen --python $(PYTHON)
RUN := $(UV) run --no-sync
# Python never frees everything, and a stack trace for each allocation makes it crawl.
SANITIZER_OPTIONS := ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0 UBSAN_OPTIONS=print_stacktrace=1
PARALLEL := --numprocesses=logical --maxprocesses=8 --dist=worksteal -p no:benchmark
export UV_CACHE_DIR ?= $(CURDIR)/.tools/cache
export UV_PYTHON_DOWNLOADS := never
# Without bytecode, each of the many interpreters that a target starts would compile every module anew.
unexport VIRTUAL_ENV PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-ci test-checked test-wheel build build-all build-checked build-wheel
.PHONY: lint lint-page speed fuzz baselines clean

test: build
	$(BIN)/pytest -q $(PARALLEL) $(PYTEST_FLAGS)

# Starts a server, asks it over gRPC for the best move in an example game, and shows the board and the advice.
demo: build
	@$(BIN)/niwashi demo

# The tests that need a browser, Node, a proxy, a cluster or an optional extra. See .ci/run for what they need.
test-ci: build-all
	$(RUN) pytest -q $(PARALLEL) -m ci --no-skips

# The compiled code with bounds checks, assertions and sanitizers. It needs gcc on Linux.
test-checked: build-checked
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
	$(SANITIZER_OPTIONS) \
		build/checked/venv/bin/pytest -q $(PARALLEL) --capture=sys --no-skips --effort=5 \
		--timeout=1200 -m 'not ci and not heavy' tests/engine tests/ai tests/clients/cli/test_bench.py

test-wheel: build-wheel
	PYTHON=$(PYTHON) .ci/check-wheel

build: $(UV)
	$(SYNC) --inexact

# Adds the optional extras and the linters.
build-all: $(UV)
	$(SYNC) --inexact --all-extras --group ci

build-checked: $(UV)
	NIWASHI_BUILD=checked UV_PROJECT_ENVIRONMENT=build/checked/venv $(SYNC) --no-editable --reinstall-package niwashi

build-wheel: $(UV)
	PYTHON=$(PYTHON) .ci/build-wheel

lint: build-all
	$(UV) lock --check --quiet
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) cython-lint $$(git ls-files '*.pyx' '*.pxd')
	$(RUN) mypy
	$(RUN) lint-imports --no-logo
	$(RUN) buf lint

# The web page's types, held to the .proto files, and its style. It needs Node.
lint-page: build-all
	cd clients && npm ci --silent --no-audit --no-fund
	$(RUN) npm --prefix clients run --silent check

speed: build
	$(BIN)/pytest -q -s bench/scripts/speed --benchmark-columns=median,iqr,ops --benchmark-sort=name

# Coverage-guided fuzzing of one reader: `make fuzz TARGET=snapshots SECONDS=60`. It needs clang, on x86-64 Linux.
TARGET ?= records
SECONDS ?= 600
FUZZ_PYTHON := build/fuzz/venv/bin/python
fuzz: $(UV)
	CC=clang LDSHARED="clang -shared" NIWASHI_BUILD=fuzz UV_PROJECT_ENVIRONMENT=build/fuzz/venv \
		$(SYNC) --no-editable --reinstall-package niwashi --group fuzz
	LD_PRELOAD="$$($(FUZZ_PYTHON) -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
	$(SANITIZER_OPTIONS) \
		$(FUZZ_PYTHON) -m bench.scripts.fuzz $(TARGET) -max_total_time=$(SECONDS)

# Records what this version makes public, for CI to hold every later one to. Run it for a release.
baselines: build-all
	$(RUN) python -m tests.release.baseline

clean:
	rm -rf build dist .venv .tools *.egg-info
	find . \( -name '*.so' -o -name '*_pb2*.py' -o -name '*_pb2*.pyi' \) -delete

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check 'uv>=0.13,<0.14'
