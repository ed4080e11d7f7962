# Each target makes the virtual environment and installs what it needs. See docs/development.md.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# These look at every depth, so that no new folder escapes the build or a linter.
EXTENSION := $(sort $(shell find csrc -name '*.c'))
BINDING := $(filter csrc/binding/%,$(EXTENSION))
CORE := $(filter-out $(BINDING),$(EXTENSION))
HEADERS := $(sort $(shell find csrc -name '*.h'))
C_TESTS := $(sort $(shell find tests/c -name '*.[ch]'))
COMMA := ,
ON_ALL_CORES := --numprocesses=logical --maxprocesses=8 --dist=worksteal

.PHONY: run play test bench lint lint-python lint-c c-test cross-test sanitized-test
.PHONY: fuzz fuzz-binding fuzz-readers clean

run: $(VENV)/built
	@$(BIN)/penguins solve examples/puzzle.txt

play: $(VENV)/built $(VENV)/with-play
	@$(BIN)/penguins play

test: $(VENV)/built $(VENV)/with-test
	$(BIN)/python -m pytest $(ON_ALL_CORES) $(ARGS)

bench: $(VENV)/built $(VENV)/with-bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) build dist *.egg-info penguins/*.so

$(BIN)/python:
	@$(PYTHON) -m venv $(VENV)

$(VENV)/built: setup.py pyproject.toml $(EXTENSION) $(HEADERS) | $(BIN)/python
	@echo "Building penguins in $(VENV)" >&2
	@$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q penguins
	@touch $@

# Installs the extra, or the comma-separated extras, that the name ends with. Pip is given their
# requirements, since for ".[extra]" it would build the extension again.
REQUIREMENTS := import sys, tomllib; \
	extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; \
	print(*(line for name in sys.argv[1].split(",") for line in extras[name]), sep="\n")
$(VENV)/with-%: pyproject.toml | $(VENV)/built
	@echo "Installing the packages for: $*" >&2
	@$(BIN)/python -c '$(REQUIREMENTS)' $* >$@.txt
	@$(INSTALL) --requirement $@.txt
	@touch $@ $(addprefix $(VENV)/with-,$(subst $(COMMA), ,$*))

# The checks below compile the C in several ways, each in build/WAY/, a file at a time. So they
# compile only what has changed, and `make --jobs` shares the work out.
C_FLAGS := -std=c11 -pthread -Icsrc
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
# Python lets a thread have as little as 32 KiB of stack. This checks the code as it is released.
SMALL_FRAMES := -O3 -DNDEBUG -Wframe-larger-than=3072
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
PYTHON_FLAGS = -DPy_LIMITED_API=0x030B0000 \
	-isystem "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')"
ZIG := $(BIN)/python -m ziglang cc

compile.gcc := gcc -O2
compile.clang := clang -O2
compile.gcc-released := gcc $(SMALL_FRAMES)
compile.clang-released := clang $(SMALL_FRAMES)
compile.address := gcc $(SANITIZE) -fPIC
compile.thread := gcc -O1 -g -fsanitize=thread
# This stands in for a compiler that has no vector types.
compile.plain := gcc -O1 -DPG_PLAIN_WORDS
compile.windows := x86_64-w64-mingw32-gcc -O2 -static
compile.arm := aarch64-linux-gnu-gcc -O2
compile.macos-arm := $(ZIG) -target aarch64-macos -O1
compile.macos-intel := $(ZIG) -target x86_64-macos -O1
compile.fuzzer := clang $(SANITIZE) -fsanitize=fuzzer-no-link -fPIC
WAYS := $(patsubst compile.%,%,$(filter compile.%,$(.VARIABLES)))

# The object files of the sources $(2), compiled in each of the ways $(1).
objects = $(foreach way,$(1),$(patsubst %.c,build/$(way)/%.o,$(filter %.c,$(2))))

define rules_of_a_way
build/$(1)/%.o: %.c $(HEADERS) $(filter %.h,$(C_TESTS)) Makefile
	@mkdir -p $$(@D)
	@$$(compile.$(1)) $(C_FLAGS) $(WARNINGS) $$(FOR_BINDING) -c $$< -o $$@

$(call objects,$(1),$(BINDING)): FOR_BINDING = $$(PYTHON_FLAGS)
$(call objects,$(1),$(BINDING)): | $(BIN)/python

# The core's own tests. They take the place of the allocator, which needs a GNU-style linker.
build/$(1)/c-test.exe: $(call objects,$(1),$(CORE) $(C_TESTS))
	@$$(compile.$(1)) -pthread $$^ -o $$@ \
		$(foreach name,malloc calloc realloc free pg_thread_start,-Xlinker --wrap=$(name))

build/$(1)/_core.abi3.so: $(call objects,$(1),$(EXTENSION))
	@$$(compile.$(1)) -pthread -shared $$^ -o $$@
endef
$(foreach way,$(WAYS),$(eval $(call rules_of_a_way,$(way))))

lint: lint-python lint-c

# mypy reads the types of the optional packages that the source imports.
lint-python: $(addprefix $(VENV)/with-,lint notebook-test test bench)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

lint-c: $(call objects,tidy gcc clang gcc-released clang-released,$(EXTENSION)) | $(VENV)/with-lint
	@$(BIN)/clang-format --dry-run --Werror $(EXTENSION) $(HEADERS) $(C_TESTS)

# This makes only an empty file, which says that the source has passed.
build/tidy/%.o: %.c $(HEADERS) .clang-tidy | $(VENV)/with-lint
	@$(BIN)/clang-tidy --quiet $< -- $(C_FLAGS) $(PYTHON_FLAGS)
	@mkdir -p $(@D) && touch $@

C_RUNS := c-test-address c-test-plain c-test-thread
CROSS_RUNS := cross-test-arm cross-test-windows cross-test-macos
.PHONY: $(C_RUNS) $(CROSS_RUNS)
c-test: $(C_RUNS)
cross-test: $(CROSS_RUNS)

c-test-address: build/address/c-test.exe
	$<
c-test-plain: build/plain/c-test.exe
	$< allocation
c-test-thread: build/thread/c-test.exe
	$< threads

cross-test-arm: build/arm/c-test.exe
	qemu-aarch64 -L /usr/aarch64-linux-gnu $<
# Wine's folder has a link to the root of the disk, so it stays out of the tree that setuptools walks.
cross-test-windows: build/windows/c-test.exe
	export WINEPREFIX="$$(mktemp -d)" && trap 'wineserver --wait; rm -rf "$$WINEPREFIX"' EXIT && \
	WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=" wine $<
# Nothing here can run these. Linking them shows that macOS has every function that they call.
cross-test-macos: build/macos-arm/core.dylib build/macos-intel/core.dylib
$(call objects,macos-arm macos-intel,$(CORE)): | $(VENV)/with-cross
build/macos-arm/core.dylib: $(call objects,macos-arm,$(CORE))
build/macos-intel/core.dylib: $(call objects,macos-intel,$(CORE))
build/%/core.dylib:
	@$(compile.$*) -shared $^ -o $@

# A copy of the package in build/$(1)/site, with the extension of that way, and how to use it.
# Python keeps some memory to the end, so the C tests and test_binding.py look for leaks instead.
package = rm -rf build/$(1)/site && mkdir build/$(1)/site && cp -R penguins build/$(1)/site && \
	cp build/$(1)/_core.abi3.so build/$(1)/site/penguins
using = PYTHONSAFEPATH=1 PYTHONPATH="$(CURDIR)/build/$(1)/site:$(CURDIR)/tests:$(CURDIR)" \
	PYTHONMALLOC=malloc \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1

# C++ is loaded too, or the sanitizer stops at the first exception inside another extension.
# Chromium would inherit the sanitizer, and does not start under it.
sanitized-test: build/address/_core.abi3.so $(VENV)/with-test
	$(call package,address)
	$(call using,address) \
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
	$(BIN)/python -m pytest --capture=sys $(ON_ALL_CORES) $(ARGS) \
		--ignore=tests/render/test_browser.py --ignore=tests/render/test_jupyterlab.py

FUZZ_SECONDS ?= 600
fuzzer = $(BIN)/python -m fuzz $(1) build/corpus/$(1) -artifact_prefix=build/$(1)- -max_len=2048 \
	-max_total_time=$(FUZZ_SECONDS) -timeout=20 -rss_limit_mb=2048 -print_final_stats=1 $(ARGS)

fuzz: fuzz-binding fuzz-readers

fuzz-binding: build/fuzzer/_core.abi3.so $(VENV)/with-fuzz
	$(call package,fuzzer)
	$(call using,fuzzer) \
	LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
	$(call fuzzer,binding)

# The readers are Python, which the sanitizers would only slow down.
fuzz-readers: $(VENV)/built $(VENV)/with-fuzz
	PYTHONPATH=tests $(call fuzzer,readers)
