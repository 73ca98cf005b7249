PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run dev test test-quick lint messages

install: .venv/installed

run: .venv/installed
	$(BIN)/python manage.py serve --starter

dev: .venv/installed
	$(BIN)/python manage.py migrate --verbosity=0
	$(BIN)/python manage.py runserver --settings=zhiwei.development.settings $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest -n auto $(ARGS)

test-quick: .venv/installed-dev
	$(BIN)/python -m pytest -n auto -m "not end_to_end" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/installed-dev
	$(BIN)/python locale/update.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Zhiwei needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@
