# The commands that people type. CMake does the building.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all demo vsix test lint bench fuzz screenshots install package clean

# The product alone, unless this folder has been set up for tests.
all:
	@JOBS=$(JOBS) scripts/build $(BUILD) $(if $(wildcard $(BUILD)/CMakeCache.txt),,-DBUILD_TESTING=OFF)

# The example has a race, so status 1 (found something) is the right outcome.
demo:
	@scripts/setup build
	@$(MAKE) all
	@echo
	$(BUILD)/bin/heddle check examples/nqueens/racy.c; test $$? -eq 1

vsix:
	@scripts/build-vsix $(BUILD)/heddle.vsix
	@echo "Install it with: code --install-extension $(BUILD)/heddle.vsix"

test:
	@scripts/setup build test
	@scripts/code-server --install >/dev/null || echo "The tests in VS Code cannot run." >&2
	@JOBS=$(JOBS) scripts/test $(BUILD)

lint:
	@scripts/setup build test lint
	@JOBS=$(JOBS) scripts/lint $(BUILD)

bench:
	@scripts/setup build bench
	@$(MAKE) all
	HEDDLE=$(abspath $(BUILD))/bin/heddle bench/run

fuzz:
	@scripts/setup build test fuzz
	@$(MAKE) all
	HEDDLE=$(abspath $(BUILD))/bin/heddle tests/fuzz/run

screenshots: all
	HEDDLE=$(abspath $(BUILD))/bin/heddle node web/tools/screenshots.js

# Only bash expands the tilde of PREFIX=~/.local.
destination = $(if $(filter ~%,$(firstword $(PREFIX))),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))
install: all
	umask 022 && cmake --install $(BUILD) --prefix "$(destination)" --strip

package:
	@scripts/setup build package
	@$(MAKE) all
	@scripts/build-packages $(BUILD)

clean:
	rm -rf $(BUILD)
