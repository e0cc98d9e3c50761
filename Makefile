# `make run` bakes and traces the sample level; `make test` runs the tests.
# BUILD=dir keeps a build with other flags apart: make BUILD=build/debug CFLAGS='-O0 -g'.

BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Results must not depend on whether the CPU can fuse a multiply and an add.
REQUIRED_CFLAGS = -std=c11 -ffp-contract=off -DHULL_CONTRACTION_IS_OFF -fno-math-errno
INCLUDES = -iquote src -iquote mapcc -iquote tools
LDLIBS = -lm -pthread
COMPILE = $(CC) $(REQUIRED_CFLAGS) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

RUNTIME_SOURCES = $(wildcard src/*.c src/*/*.c)
COMPILER_SOURCES = $(filter-out mapcc/cli/%,$(wildcard mapcc/*.c mapcc/*/*.c))
LIBRARIES = $(BUILD)/libtools.a $(BUILD)/libmapcc.a $(BUILD)/libhull.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(BUILD)/mapcc $(BUILD)/hulldump $(BUILD)/hulltrace

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/libhull.a: $(call objects,$(RUNTIME_SOURCES))
$(BUILD)/libmapcc.a: $(call objects,$(COMPILER_SOURCES))
$(BUILD)/libtools.a: $(call objects,$(wildcard tools/common/*.c))
$(LIBRARIES):
	@mkdir -p $(@D) && rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/mapcc: $(call objects,$(wildcard mapcc/cli/*.c)) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

# Each of these folders under tools/ is one program.
TOOLS = hulldump hulltrace example soak
$(addprefix $(BUILD)/,$(TOOLS)): $(BUILD)/%: $$(call objects,$$(wildcard tools/$$*/*.c)) $(LIBRARIES)
	$(LINK) $(filter %.o,$^) $(LIBRARIES) $(LDLIBS) -o $@

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
