# Each target makes the virtual environment and installs what it needs. See docs/development.md.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# These look at every depth, so that no new folder escapes the build or a linter.
EXTENSION := $(sort $(shell find csrc -name '*.c'))
CORE := $(filter-out csrc/binding/%,$(EXTENSION))
HEADERS := $(sort $(shell find csrc -name '*.h'))
C_TESTS := $(sort $(shell find tests/c -name '*.[ch]'))
COMMA := ,

.PHONY: run test bench lint c-test cross-test sanitized-test fuzz fuzz-binding fuzz-readers clean

run: $(VENV)/built
	@$(BIN)/penguins solve examples/puzzle.txt

test: $(VENV)/built $(VENV)/with-test
	$(BIN)/python -m pytest $(ARGS)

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

# Installs the extra, or the comma-separated extras, that the name ends with.
$(VENV)/with-%: pyproject.toml | $(VENV)/built
	$(INSTALL) --editable ".[$*]"
	@touch $@ $(addprefix $(VENV)/with-,$(subst $(COMMA), ,$*))

C_FLAGS := -std=c11 -g -pthread -Icsrc
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
# Python lets a thread have as little as 32 KiB of stack. This checks the code as it is released.
SMALL_FRAMES := -O3 -DNDEBUG -Wframe-larger-than=3072
SANITIZE := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
PYTHON_FLAGS = -DPy_LIMITED_API=0x030B0000 \
	-isystem "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')"

# mypy reads the types of the optional packages that the source imports.
lint: $(VENV)/with-lint $(VENV)/with-notebook-test $(VENV)/with-test $(VENV)/with-bench
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/clang-format --dry-run --Werror $(EXTENSION) $(HEADERS) $(C_TESTS)
	$(BIN)/clang-tidy --quiet $(EXTENSION) -- $(C_FLAGS) $(PYTHON_FLAGS)
	@mkdir -p build
	for cc in "gcc $(SMALL_FRAMES)" "clang $(SMALL_FRAMES)" "gcc -O2" "clang -O2"; do \
		$$cc $(C_FLAGS) $(PYTHON_FLAGS) $(WARNINGS) -fPIC -shared $(EXTENSION) \
			-o build/warnings.so || exit; \
	done

# The core's own tests. They take the place of the allocator, which needs a GNU-style linker.
c_tests = mkdir -p build && $(1) $(C_FLAGS) $(WARNINGS) $(CORE) $(filter %.c,$(C_TESTS)) \
	$(foreach name,malloc calloc realloc free pthread_create,-Xlinker --wrap=$(name)) -o build/$(2)

# PG_PLAIN_WORDS stands in for a compiler that has no vector types.
c-test:
	$(call c_tests,$(CC) $(SANITIZE),c-test-address)
	build/c-test-address
	$(call c_tests,$(CC) -O1 -DPG_PLAIN_WORDS,c-test-plain)
	build/c-test-plain allocation
	$(call c_tests,$(CC) -O1 -fsanitize=thread,c-test-thread)
	build/c-test-thread threads

cross-test:
	$(call c_tests,x86_64-w64-mingw32-gcc -O2,c-test.exe)
	$(call c_tests,aarch64-linux-gnu-gcc -O2,c-test-arm)
	qemu-aarch64 -L /usr/aarch64-linux-gnu build/c-test-arm

# A copy of the package in build/$(2), with an extension compiled by $(1), and the way to use it.
# Python keeps some memory to the end, so the C tests and test_binding.py look for leaks instead.
package = rm -rf build/$(2) && mkdir -p build/$(2) && cp -R penguins build/$(2) && \
	$(1) $(C_FLAGS) $(PYTHON_FLAGS) -fPIC -shared $(EXTENSION) -o build/$(2)/penguins/_core.abi3.so
using = PYTHONSAFEPATH=1 PYTHONPATH="$(CURDIR)/build/$(1):$(CURDIR)/tests:$(CURDIR)" PYTHONMALLOC=malloc \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1

# C++ is loaded too, or the sanitizer stops at the first exception inside another extension.
# Chromium would inherit the sanitizer, and does not start under it.
sanitized-test: $(VENV)/with-test
	$(call package,gcc $(SANITIZE),sanitized)
	$(call using,sanitized) \
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
	$(BIN)/python -m pytest --capture=sys $(ARGS) \
		--ignore=tests/render/test_browser.py --ignore=tests/render/test_jupyterlab.py

FUZZ_SECONDS ?= 600
FUZZ_FLAGS := $(SANITIZE) -fsanitize=fuzzer-no-link
fuzzer = $(BIN)/python -m fuzz $(1) build/corpus/$(1) -artifact_prefix=build/$(1)- -max_len=2048 \
	-max_total_time=$(FUZZ_SECONDS) -timeout=20 -rss_limit_mb=2048 -print_final_stats=1 $(ARGS)

fuzz: fuzz-binding fuzz-readers

fuzz-binding: $(VENV)/with-fuzz
	$(call package,clang $(FUZZ_FLAGS),fuzzed)
	$(call using,fuzzed) \
	LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
	$(call fuzzer,binding)

# The readers are Python, which the sanitizers would only slow down.
fuzz-readers: $(VENV)/built $(VENV)/with-fuzz
	PYTHONPATH=tests $(call fuzzer,readers)
