PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
HOSTS := build/hosts
PROTOC = $(BIN)/python -m grpc_tools.protoc -Iprotos --python_out=$(1) --pyi_out=$(1) \
	protos/device_agent_protos/v1/*.proto && \
	$(BIN)/python -m grpc_tools.protoc -Iprotos --grpc_python_out=$(1) \
	protos/device_agent_protos/v1/sidecar.proto

# The tests start the command many times, which is slow without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo test test-adbd test-windows lint stubs check-stubs

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: setup
	$(BIN)/device_agent demo

# Three workers suit two cores, since many tests wait for a simulated screen.
test: setup
	$(BIN)/python -m pytest -n 3 --dist loadfile

# Against parts that we did not write. These need Debian 12 on x86-64; Windows needs micromamba.
test-adbd: setup $(HOSTS)/adbd/ready
	$(HOSTS)/adbd/usr/bin/bwrap --unshare-net --unshare-pid --die-with-parent \
		--dev-bind / / --proc /proc $(BIN)/python -m pytest tests/hosts/adbd

test-windows: setup $(HOSTS)/windows/ready
	tests/hosts/windows/run.sh $(BIN)/python

$(HOSTS)/adbd/ready: tests/hosts/unpack.sh
	tests/hosts/unpack.sh $(@D) adbd/bookworm-backports mksh toybox bubblewrap
	touch $@

$(HOSTS)/windows/ready: tests/hosts/unpack.sh tests/hosts/windows/setup.sh pyproject.toml | setup
	tests/hosts/windows/setup.sh $(BIN)/python
	touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

stubs:
	$(call PROTOC,protos)

check-stubs: setup
	rm -rf build/stubs && mkdir -p build/stubs
	$(call PROTOC,build/stubs)
	diff -r -x '*.proto' -x __init__.py -x __pycache__ \
		build/stubs/device_agent_protos/v1 protos/device_agent_protos/v1
