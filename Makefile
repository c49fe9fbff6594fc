PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps $(PIP_OPTIONS)

.PHONY: run test lint format benchmarks schema graph requirements

run: .venv/installed
	$(BIN)/hemicycle run

test: lint
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile \
		--no-loadscope-reorder --durations=25

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/snakefmt Snakefile workflow

benchmarks: .venv/installed-dev
	$(BIN)/python -m benchmarks

schema: .venv/installed
	$(BIN)/python -c "from hemicycle.config import schema; print(schema(), end='')" \
		> workflow/schemas/config.schema.yaml

# Needs Graphviz. The rules behind the checkpoint show only once a run has passed it.
graph: run
	$(BIN)/snakemake --rulegraph --quiet all | tred | dot -Tsvg -Grankdir=LR > docs/images/rules.svg

# Needs uv. The pins hold for every platform and every supported Python.
requirements:
	uv pip compile --quiet --universal --python-version=3.11 --no-header --no-annotate \
		pyproject.toml --output-file=requirements.txt
	uv pip compile --quiet --universal --python-version=3.11 --no-header --no-annotate \
		pyproject.toml --all-extras --constraint=requirements.txt --output-file=requirements-dev.txt

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	@echo "Installing the pinned dependencies into .venv, which takes a minute or two."
	$(PIP) --requirement requirements.txt
	$(PIP) --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(PIP) --requirement requirements-dev.txt
	touch $@
