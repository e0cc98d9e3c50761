# `make test`. Each test_NAME.c under tests/ is one program, $(BUILD)/tests/test_NAME, built with
# everything in tests/support and tests/reference.

TEST_SOURCES := $(sort $(shell find tests -name 'test_*.c'))
TEST_PROGRAMS = $(addprefix $(BUILD)/tests/,$(basename $(notdir $(TEST_SOURCES))))
test_object = $(call objects,$(filter %/$(1).c,$(TEST_SOURCES)))
CHECK_LIBS ?= $(shell cat $(DEPENDENCIES)/check.flags)
SANITIZED_CFLAGS = -O1 -g1 -DHULL_DEBUG -fno-omit-frame-pointer -fno-sanitize-recover=all \
    -fsanitize=address,undefined,float-cast-overflow
TEST_RESULTS = $(addsuffix .result,$(TEST_PROGRAMS) \
    $(addprefix $(BUILD)/tests/,cplusplus drop_in samples readme))

$(BUILD)/libtestsupport.a: $(call objects,$(filter-out $(TEST_SOURCES), \
		$(wildcard tests/support/*.c tests/reference/*.c)))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/tests/%.o: INCLUDES += -iquote tests -DBUILD_DIR='"$(BUILD)"'
# The tests themselves take much longer to optimise than to run.
$(call objects,$(TEST_SOURCES)): override CFLAGS += -O0

$(TEST_PROGRAMS): $(BUILD)/tests/%: $$(call test_object,$$*) $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(CHECK_LIBS) $(LDLIBS) -o $@

# Some tests drive the tools' own code, and some run the programs.
$(BUILD)/tests/test_soak: $(call objects,tools/soak/bots.c tools/soak/checks.c tools/soak/steps.c)
$(filter $(BUILD)/tests/test_walk_%,$(TEST_PROGRAMS)): \
    $(call objects,tests/tools/walk/playing.c $(wildcard tools/hullwalk/game/*.c))
$(BUILD)/tests/test_threads: $(call objects,tools/bench/bulletbench/range.c)
$(BUILD)/tests/test_ways_out: $(call objects,$(wildcard tools/hulldump/playable/*.c))
$(BUILD)/tests/test_soak: | $(BUILD)/example $(BUILD)/example.hull
$(BUILD)/tests/test_mapcc_program: | $(BUILD)/mapcc
$(addprefix $(BUILD)/tests/test_,hulldump hulltrace playable escapes ways_out): | \
    $(BUILD)/hulldump $(BUILD)/hulltrace

$(BUILD)/tests/test_recipes: $(BUILD)/generated/recipes.o
$(BUILD)/generated/recipes.o: docs/gameplay.md $(wildcard src/hull*.h)
	@mkdir -p $(@D)
	sed -n '/^### Two recipes/,/^### On the ground/{/^```c/,/^```$$/{/^```/!p;};}' $< >$(@:.o=.c)
	$(CC) $(REQUIRED_CFLAGS) $(INCLUDES) $(CFLAGS) -c $(@:.o=.c) -o $@

$(BUILD)/generated/geometry_samples.cpp: docs/geometry.md
	@mkdir -p $(@D)
	sed -n '/^```cpp/,/^```$$/{/^```/!p;}' $< >$@

# Needs libbullet-dev and librecast-dev.
test-geometry-samples: tests/api/geometry_samples.cpp $(BUILD)/generated/geometry_samples.cpp \
    $(BUILD)/libhull.a $(BUILD)/example.hull
	$(CXX) -std=c++11 -Wall -Wextra -Wconversion -Werror $(CFLAGS) $(INCLUDES) $(BULLET_CFLAGS) \
	    $(filter-out %.hull,$^) $(BULLET_LIBS) -lRecast -o $(BUILD)/geometry_samples
	$(BUILD)/geometry_samples $(BUILD)/example.hull

.PHONY: test-geometry-samples test test-sanitized test-threads test-cplusplus test-results always
test:
	$(MAKE) $(IN_PARALLEL) test-results
	awk '{ passed += $$1; failed += $$2 } $$2 { print "See " $$3 } \
	    END { print passed " passed, " failed " failed"; exit failed > 0 }' $(TEST_RESULTS)

test-sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized test CFLAGS='$(SANITIZED_CFLAGS)'

THREAD_TESTS = $(addprefix $(BUILD)/tsan/tests/,test_threads test_concurrent_compiles)
test-threads:
	$(MAKE) BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' $(THREAD_TESTS)
	for program in $(THREAD_TESTS); do TSAN_OPTIONS=halt_on_error=1 $$program || exit; done

test-cplusplus: $(LIBRARIES)
	@if command -v $(firstword $(CXX)) >/dev/null; then \
	    set -e; mkdir -p $(BUILD)/tests; \
	    $(CXX) -std=c++11 -Wall -Wextra -Wshadow -Werror $(CFLAGS) $(LDFLAGS) $(INCLUDES) \
	        $(addprefix -include ,$(wildcard src/hull*.h) mapcc/mapcc.h) tests/api/from_cplusplus.cpp \
	        $^ $(LDLIBS) -o $(BUILD)/tests/from_cplusplus; \
	    $(BUILD)/tests/from_cplusplus; \
	else echo 'C++: skipped, as there is no $(CXX)'; fi

test-results: $(TEST_RESULTS)

$(BUILD)/tests/test_%.result: $(BUILD)/tests/test_% all always
	sh scripts/run_test.sh $@ $<

$(BUILD)/tests/cplusplus.result: $(LIBRARIES) always
	+sh scripts/run_test.sh $@ $(MAKE) test-cplusplus

$(BUILD)/tests/samples.result: $(DEPENDENCIES)/check.flags always
	CC='$(CC) -isystem $(DEPENDENCIES)/include' sh scripts/run_test.sh $@ \
	    sh tests/api/compile_samples.sh $(BUILD)/tests/samples

$(BUILD)/tests/readme.result: $$(DROP_IN) $(BUILD)/mapcc $(BUILD)/libhull.a always
	CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' sh scripts/run_test.sh $@ \
	    sh tests/api/follow_readme.sh $(BUILD)

# In one file, two static names that are the same clash.
$(BUILD)/tests/drop_in.result: $$(DROP_IN) always
	sh scripts/run_test.sh $@ $(CC) -std=c11 -Wall -Werror -DHULL_WITH_POOL -fsyntax-only $<
