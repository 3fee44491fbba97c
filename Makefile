PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: app app-serve demo test test-app lint docs shipped bench

demo: $(VENV)/.has-app
	$(BIN)/tablelog demo

# Static files in dist/app: see docs/hosting.md.
app: $(VENV)/.has-app node_modules/.installed
	$(BIN)/python app/build.py

PORT ?= 8080
app-serve: app
	$(BIN)/python -m http.server --bind localhost --directory dist/app $(PORT)

# A third worker uses the time that the page's tests spend waiting.
test: $(VENV)/.has-test app
	$(BIN)/pytest -q -n 3 --dist worksteal

# The page's tests again, in the app.
test-app: $(VENV)/.has-test app
	$(BIN)/pytest -q -n 2 --dist worksteal --app tests/service/page

lint: $(VENV)/.has-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

# PARTS picks some of them, as listed in bench/run.py.
bench: app $(VENV)/.has-test $(VENV)/.has-bench $(VENV)-peers/.has-open-spiel
	$(BIN)/python bench/run.py $(VENV)-peers/bin/python $(PARTS)

$(VENV)-peers/.has-open-spiel:
	$(PYTHON) -m venv $(VENV)-peers
	$(VENV)-peers/bin/python -m pip install --quiet open_spiel
	touch $@

# Rewrites the generated parts of the docs. A test fails while they are stale.
docs: $(VENV)/.has-app
	$(BIN)/python docs/generate.py

# Makes the built-in games' solved tables and learned bots that are missing or out of date. A test fails until then.
shipped: $(VENV)/.has-app
	$(BIN)/python tools/ship_bots.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

node_modules/.installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@

# Installs the extra of that name, as listed in pyproject.toml.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
