# Everything is installed inside the checkout: uv in .tools/, the project and its dependencies in .venv/.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
export UV_CACHE_DIR ?= $(CURDIR)/.tools/cache
export UV_PYTHON_DOWNLOADS := never

.PHONY: test build build-all lint clean

test: build
	$(BIN)/pytest -q

build: $(UV)
	$(UV) sync --quiet --frozen --inexact --python $(PYTHON)

# Adds the optional extras and the linters.
build-all: $(UV)
	$(UV) sync --quiet --frozen --all-extras --all-groups --python $(PYTHON)

lint: build-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $$(git ls-files '*.pyx' '*.pxd')
	$(BIN)/mypy

clean:
	rm -rf build dist .venv .tools
	find . \( -name '*.so' -o -name '*_pb2*.py' -o -name '*_pb2*.pyi' \) -delete

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check 'uv>=0.13,<0.14'
