# `make lint` checks the layout and the folders' includes, and runs clang-tidy and the scripts'
# linters. FILES='a.c b.h' limits `make format`, `check-format` and `tidy` to those files.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
FILES ?= $(sort $(shell find src mapcc tools tests -name '*.[ch]' -o -name '*.cpp'))
# clang-tidy cannot read a benchmark's file without the library that it measures (bench.mk).
TIDY_TARGETS = $(addprefix tidy/,$(filter-out $(SOURCES_LACKING_A_PEER),$(filter %.c %.cpp,$(FILES))))
TIDY_FLAGS = $(INCLUDES) -idirafter src -iquote tests -DBUILD_DIR='"$(BUILD)"' $(CPPFLAGS)

.PHONY: lint format check-format check-layers check-links check-released lint-scripts tidy
lint: check-format check-layers check-links check-released lint-scripts tidy

check-layers:
	sh tests/api/check_layers.sh

check-links:
	sh tests/api/check_links.sh

check-released:
	sh tests/api/check_released.sh

lint-scripts:
	shellcheck .ci/run $(shell find scripts tests -name '*.sh')
	flake8 --max-line-length=100 scripts tests
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy scripts tests/tools/walk

format:
	@$(CLANG_FORMAT) -i $(FILES)

check-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FILES)

tidy: $(TIDY_TARGETS)

# Only a failure is shown: clang-tidy also counts aloud the warnings of system headers.
tidy/%: $(DEPENDENCIES)/check.flags
	@report=$$($(CLANG_TIDY) --quiet $* -- $(TIDY_FLAGS) $(call peer_flags,$*) \
	    $(if $(filter %.c,$*),$(REQUIRED_CFLAGS) $(WARNINGS),-std=c++17) 2>&1) || \
	    { printf '%s\n' "$$report" >&2; exit 1; }
