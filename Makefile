# Each target makes the virtual environment and installs what it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := setup.py pyproject.toml $(wildcard csrc/*.[ch] csrc/*/*.[ch])

.PHONY: run test bench clean

run: $(VENV)/built
	$(BIN)/penguins solve examples/puzzle.txt

test: $(VENV)/built $(VENV)/with-test
	$(BIN)/python -m pytest $(ARGS)

bench: $(VENV)/built $(VENV)/with-bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) build dist *.egg-info penguins/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/with-%: pyproject.toml | $(VENV)/built
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
