# `make run` bakes and traces the sample level; `make test` runs the tests.
# BUILD=dir keeps a build with other flags apart: make BUILD=build/debug CFLAGS='-O0 -g'.
# V=1 prints every command. The files in mk/ add the other targets; docs/install.md has install's.

BUILD ?= build
CFLAGS ?= -O2 -g

# ---- CMakeLists.txt reads these settings too, so each is plain words with no $ in it. ----

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Results must not depend on whether the CPU can fuse a multiply and an add.
REQUIRED_CFLAGS = -std=c11 -ffp-contract=off -DHULL_CONTRACTION_IS_OFF -fno-math-errno
# For the libraries that a game links.
LIBRARY_CFLAGS = -fvisibility=hidden -fno-semantic-interposition -fno-lto -ffunction-sections
LDLIBS = -lm -pthread
# A file names a public header alone, one of its own part from that part's folder ("base/heap.h"),
# and one of another part from the root ("src/file/format.h"). The runtime needs none of these.
INCLUDE_FOLDERS = . src mapcc tools

RUNTIME_FILES = src/*/*.c
RUNTIME_HEADER_FILES = src/hull*.h
MAPCC_FILES = mapcc/*.c mapcc/*/*.c
MAPCC_HEADER_FILES = mapcc/mapcc.h
# Of MAPCC_FILES, these two sets print and exit, so they go into programs and not into the library.
CLI_FILES = mapcc/cli/*.c
PROGRAM_BASE_FILES = mapcc/base/options.c mapcc/base/output.c mapcc/base/program.c
GAME_FILES = mapcc/games/*.rules mapcc/games/parts/*.rules

# ---- The rest is for make alone. ----

INCLUDES = $(INCLUDE_FOLDERS:%=-iquote %) -isystem $(DEPENDENCIES)/include
COMPILE = $(call announce,compile,$<)$(CC) $(REQUIRED_CFLAGS) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) \
    $(CFLAGS) -MMD -MP
LINK = $(call announce,link,$@)$(CC) $(CFLAGS) $(LDFLAGS)

ifneq ($(V),1)
.SILENT:
MAKEFLAGS += --no-print-directory
announce = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,$(info $(1) $(2)))
endif

# For a make within a recipe: every core, unless the user has chosen with -j.
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
IN_PARALLEL = $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j$(JOBS))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

RUNTIME_SOURCES = $(wildcard $(RUNTIME_FILES))
COMPILER_SOURCES = $(filter-out $(wildcard $(CLI_FILES) $(PROGRAM_BASE_FILES)), \
    $(wildcard $(MAPCC_FILES))) $(BUILD)/generated/games.c
LIBRARIES = $(BUILD)/libtools.a $(BUILD)/libmapcc.a $(BUILD)/libhull.a

.PHONY: all run clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(BUILD)/mapcc $(BUILD)/hulldump $(BUILD)/hulltrace

run:
	$(MAKE) $(IN_PARALLEL) all
	$(call show,$(BUILD)/mapcc maps/sample.map -o $(BUILD)/sample.hull)
	$(call show,$(BUILD)/hulldump $(BUILD)/sample.hull)
	$(call show,$(BUILD)/hulltrace $(BUILD)/sample.hull maps/sample.queries)

show = @printf '\n$$ %s\n' '$(1)' && $(1)

# The runtime needs no other library. The rest needs stb, and the Check programs need Check.
DEPENDENCIES = $(BUILD)/dependencies
needed_by = $(if $(filter-out src/% tests/pinned/%,$(1)),$(DEPENDENCIES)/stb.flags) \
    $(if $(filter tests/%,$(filter-out tests/pinned/%,$(1))),$(DEPENDENCIES)/check.flags)

$(DEPENDENCIES)/stb.flags $(DEPENDENCIES)/check.flags: $(DEPENDENCIES)/%.flags:
	mkdir -p $(@D)
	CC='$(CC) $(CPPFLAGS) $(LDFLAGS)' sh scripts/find_dependency.sh $* $(@D) >$@

# One download at a time.
$(DEPENDENCIES)/check.flags: | $(DEPENDENCIES)/stb.flags

$(BUILD)/obj/%.o: %.c | $$(call needed_by,$$*)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

# $(call embed,NAME,FILES) prints a C array of their bytes. It runs nothing that was compiled, so
# it also works when cross-compiling.
embed = echo 'const unsigned char $(1)[] = {' && cat $(2) | od -An -v -tu1 | \
    sed 's/0*\([0-9][0-9]*\)/\1,/g' && echo '0};'

# The built-in games. The folders are prerequisites too, so that removing a file is noticed.
GAME_RULES = $(foreach pattern,$(GAME_FILES),$(sort $(wildcard $(pattern))))
game_name = $(patsubst mapcc/games/%.rules,%,$(1))
game_array = rules_of_$(notdir $(call game_name,$(1)))

$(BUILD)/generated/games.c: $(GAME_RULES) mapcc/games mapcc/games/parts
	@mkdir -p $(@D)
	@{ echo '#include "rules/games.h"' && \
	    $(foreach file,$(GAME_RULES),printf 'static ' && $(call embed,$(call game_array,$(file)),$(file)) &&) \
	    echo 'const builtin_rules builtin_rules_files[] = {' && \
	    $(foreach file,$(GAME_RULES),echo '{"$(call game_name,$(file))", $(call game_array,$(file))},' &&) \
	    echo '{0, 0}};'; } >$@

$(BUILD)/libhull.a: $(call objects,$(RUNTIME_SOURCES))
$(BUILD)/libmapcc.a: $(call objects,$(COMPILER_SOURCES))
$(BUILD)/libtools.a: $(call objects,$(PROGRAM_BASE_FILES) $(wildcard tools/common/*.c))
$(LIBRARIES):
	@mkdir -p $(@D) && rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/mapcc: $(call objects,$(wildcard $(CLI_FILES))) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

# Each of these folders under tools/ is one program.
TOOLS = hulldump hulltrace example soak
$(addprefix $(BUILD)/,$(TOOLS)): $(BUILD)/%: $$(call objects,$$(wildcard tools/$$*/*.c tools/$$*/*/*.c)) $(LIBRARIES)
	$(LINK) $(filter %.o,$^) $(LIBRARIES) $(LDLIBS) -o $@

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD)/obj $(BUILD)/pic -name '*.d' 2>/dev/null)
