# Needs only Python 3.11 or newer. To choose which one: make setup PYTHON=/path/to/python
BIN := .venv/bin

.PHONY: help setup compiled run test test-servers test-wheel test-llm bench lint lock screenshots

help:
	@echo 'make run           start Buddy with a sample book, and open it (flags: ARGS="--port 9000")'
	@echo 'make setup         only install, leaving $(BIN)/buddy'
	@echo 'make test          run the tests (pytest arguments: ARGS="-k launcher")'
	@echo 'make test-servers  run the tests that need Neo4j, Redis, Compose and a NATS cluster'
	@echo 'make test-wheel    build the wheel, install it elsewhere and try it'
	@echo 'make test-llm      try a real Ollama and a small model (TEST_LLM=its Hugging Face name)'
	@echo 'make bench         time Buddy beside its peers (DATA=folder of the books and conversations)'
	@echo 'make lint          check style, types and the imports between services'
	@echo 'make screenshots   retake the pictures in the README'
	@echo 'make lock          pin the dependencies in requirements.lock (needs uv)'

setup:
	@sh scripts/setup.sh
	@$(BIN)/python scripts/web.py

run: setup
	@exec $(BIN)/buddy up --sample $(ARGS)

# Tests start Buddy many times, which is slow where Python is told to write no bytecode.
compiled: setup
	@$(BIN)/python -m compileall -q cli services shared

test: compiled
	$(BIN)/pytest $(ARGS)

test-servers: compiled
	$(BIN)/pytest --servers -m 'servers or on_servers_too' $(ARGS)

test-wheel: setup
	$(BIN)/pytest -m wheel tests/test_wheel.py $(ARGS)

test-llm: setup
	$(BIN)/pytest -m llm -s tests/llm $(ARGS)

ifdef DATA
bench: compiled
	$(BIN)/python -m benchmarks.speed "$(DATA)" $(ARGS)
else
bench:
	$(error Name the folder that holds reading/ and memory/: make bench DATA=folder. \
		docs/benchmarks.md says where to get them)
endif

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/web.py lint

screenshots: setup
	$(BIN)/python -m scripts.screenshots

lock:
	uv pip compile --quiet --universal --python-version 3.11 pyproject.toml --extra servers --group dev \
		-o requirements.lock --custom-compile-command "make lock"
	uv pip compile --quiet --universal --python-version 3.11 pyproject.toml --extra servers \
		-c requirements.lock --no-annotate -o deploy/requirements.lock --custom-compile-command "make lock"
