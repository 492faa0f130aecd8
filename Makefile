PYTHON ?= python3
BIN := .venv/bin
SOURCE := actions ciu_core db whybot
RASA_PYTHON = $$($(BIN)/python -c "from whybot.rasa.environment import rasa_python; print(rasa_python())")
LOCK := $(BIN)/uv pip compile --quiet --universal --no-header --no-annotate
PARALLEL := --numprocesses 2 --dist loadgroup --no-loadscope-reorder
# The tests start hundreds of processes, which should neither compile the source anew nor spin for a busy core.
TESTING := PYTHONDONTWRITEBYTECODE= OMP_WAIT_POLICY=passive OPENBLAS_THREAD_TIMEOUT=4
EXTRAS := catboost,lightgbm,onnx,postgresql,xgboost
TOOLS := axe-playwright-python hypothesis openpyxl playwright pytest pytest-xdist schemathesis skl2onnx

.PHONY: demo test lint floors lock parser

demo: .venv/installed
	@$(BIN)/whybot demo

test: .venv/installed
	$(TESTING) $(BIN)/pytest $(PARALLEL)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SOURCE)
	$(BIN)/mypy --python-version 3.10 --python-executable "$(RASA_PYTHON)" bot
	$(BIN)/lint-imports

# Each dependency at the lowest version that pyproject.toml allows. The tools for testing are the newest that fit,
# and no schemathesis that fits reads OpenAPI 3.1.
floors: .venv/installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/floors
	$(BIN)/uv pip install --quiet --python build/floors --resolution lowest-direct --editable ".[$(EXTRAS)]"
	$(BIN)/uv pip freeze --quiet --python build/floors --exclude-editable >build/floors.txt
	$(BIN)/uv pip install --quiet --python build/floors --constraint build/floors.txt $(TOOLS)
	$(TESTING) build/floors/bin/pytest $(PARALLEL) -k "not schemathesis"

lock: .venv/installed
	$(LOCK) pyproject.toml --extra dev --python-version 3.11 -o requirements-dev.txt
	$(LOCK) bot/environment/requirements.in --excludes bot/environment/excludes.txt --python-version 3.10 \
		-o bot/environment/requirements.txt

# Rewrites bot/encoder/adapter.safetensors. docs/parser.md gives the options, as in `make parser WITH=--resume`.
parser: build/training/installed
	OPENBLAS_NUM_THREADS=1 build/training/bin/python -m bot.training $(WITH)

build/training/installed: bot/training/requirements.txt
	$(PYTHON) -m venv build/training
	build/training/bin/python -m pip install --quiet --requirement $<
	@touch $@

.venv/installed: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('whybot needs Python 3.11 or later: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements-dev.txt --editable .
	@touch $@
