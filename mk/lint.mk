# `make lint` checks the layout and runs clang-tidy. FILES='a.c b.h' limits either to those files.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
FILES ?= $(sort $(shell find src mapcc tools tests -name '*.[ch]' -o -name '*.cpp'))
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c %.cpp,$(FILES)))
TIDY_FLAGS = $(INCLUDES) -idirafter src -iquote tests -DBUILD_DIR='"$(BUILD)"' $(CPPFLAGS)

.PHONY: lint format check-format tidy
lint: check-format tidy

format:
	@$(CLANG_FORMAT) -i $(FILES)

check-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FILES)

tidy: $(TIDY_TARGETS)

# Only a failure is shown: clang-tidy also counts aloud the warnings of system headers.
tidy/%: $(DEPENDENCIES)/check.flags
	@report=$$($(CLANG_TIDY) --quiet $* -- $(TIDY_FLAGS) \
	    $(if $(filter %.c,$*),$(REQUIRED_CFLAGS) $(WARNINGS),-std=c++14 $(BULLET_CFLAGS)) 2>&1) || \
	    { printf '%s\n' "$$report" >&2; exit 1; }
