PYTHON ?= python3
BIN := .venv/bin
# uv compiles nothing ahead, so without this every process of a test would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
EVERYTHING := --requirement requirements.lock --editable .
QUICK := $(addprefix tests/games/,engine friends live players tables) \
	$(addprefix tests/leagues/,moderation pairing ratings ranked/test_queue.py seasons/test_seasons.py) \
	$(addprefix tests/,test_layout.py releases/test_names.py spadesite/test_query_counts.py)
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc

.PHONY: run test quick bench soak check install lock

run: .venv/installed-site  ## serve the site; ARGS="--host 0.0.0.0 --port 8080" are passed on
	@echo "Preparing the database and starting the site..."
	@$(BIN)/spadesite serve $(ARGS)

test: install  ## on SQLite, or on the DATABASE_URL and REDIS_URL in the environment
	$(BIN)/pytest $(ARGS)

quick: install  ## style and the core's tests, in about two minutes and with no server
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	DATABASE_URL= REDIS_URL= $(BIN)/pytest -q -n auto $(QUICK) $(ARGS)

bench: install  ## the load benchmark, on the DATABASE_URL and REDIS_URL in the environment
	@$(BIN)/python -m tests.benchmarks.load $(ARGS)

soak: install  ## kill the parts of a site of its own 300 times, under games and sign-ups
	@$(BIN)/python -m tests.soak $(ARGS)

check: install  ## style, types, imports, migrations, and that the lock installs everywhere with no compiler
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL=sqlite://:memory: $(BIN)/spadesite makemigrations --check --dry-run
	for platform in $(PLATFORMS); do \
		$(BIN)/uv pip install --quiet --dry-run --python-platform $$platform --only-binary :all: \
			--python $(BIN)/python --target .venv/nowhere --requirement requirements.lock || exit; \
	done

install: .venv/installed-tools

lock: install  ## after changing the dependencies in pyproject.toml
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@echo "Making a Python environment in .venv..."
	@$(PYTHON) -m venv .venv

# Both take their versions from the lock file. Playing does not wait for the test tools to download,
# nor for pip to compile thousands of modules that the site never imports.
.venv/installed-site: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Downloading and installing what the site needs into .venv. This takes about a minute, and later runs skip it..."
	@$(PIP) --no-compile --constraint requirements.lock --editable .
	@touch $@

# uv takes a seventh of pip's time. It does not read pip's configuration, so pip steps in where that is needed.
.venv/installed-tools: pyproject.toml requirements.lock | $(BIN)/pip
	$(PIP) --constraint requirements.lock uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python $(EVERYTHING) || $(PIP) $(EVERYTHING)
	@touch $@ .venv/installed-site
