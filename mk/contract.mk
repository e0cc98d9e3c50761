# Checks of the runtime beyond the Check programs. See docs/testing.md.

CORPUS ?= maps
CORPUS_PARTS ?= all
CORPUS_QUERIES ?= 1000
CORPUS_SEED ?= 1

$(BUILD)/tests/corpus: $(BUILD)/obj/tests/corpus/corpus.o $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: corpus break-triangles test-cplusplus
corpus: $(BUILD)/tests/corpus
	@test -n "$$(find -H '$(CORPUS)' -iname '*.map')" || \
		{ echo 'corpus: there is no .map file under $(CORPUS)' >&2; exit 1; }
	find -H '$(CORPUS)' -iname '*.map' -print0 | sort -z | \
	    xargs -0 $< $(CORPUS_QUERIES) $(CORPUS_SEED) $(CORPUS_PARTS)

break-triangles:
	MAKE='$(MAKE)' sh tests/break_triangles.sh

test-cplusplus: $(LIBRARIES)
	@if command -v $(firstword $(CXX)) >/dev/null; then \
	    set -e; mkdir -p $(BUILD)/tests; \
	    $(CXX) -std=c++11 -Wall -Wextra -Wshadow -Werror $(CFLAGS) $(LDFLAGS) $(INCLUDES) \
	        $(addprefix -include ,$(wildcard src/hull*.h) mapcc/mapcc.h) tests/from_cplusplus.cpp \
	        $^ $(LDLIBS) -o $(BUILD)/tests/from_cplusplus; \
	    $(BUILD)/tests/from_cplusplus; \
	else echo 'C++: skipped, as there is no $(CXX)'; fi

# The hull fuzzer starts from small hulls that between them have every section.
FUZZ_SEEDS_hull = $(BUILD)/hull_seeds
HULL_SEED_MAPS = maps/awkward.map $(addprefix tests/cases/,cone_with_redundant_planes.map \
    quake3_legacy_stale_flags_and_patch.map valve220_world_and_door.map) tests/fuzz/leaky.map

$(FUZZ_SEEDS_hull): $(BUILD)/mapcc $(HULL_SEED_MAPS)
	@rm -rf $@ && mkdir -p $@
	@for map in $(HULL_SEED_MAPS); do \
	    $< $$map --quiet --voxels 64 --patch-error 8 -o $@/$$(basename $$map .map).hull || exit; \
	done
	@rm -f $@/*.pts $@/*.lin

fuzz-hull: $(FUZZ_SEEDS_hull)
$(BUILD)/fuzz_hull: LDLIBS := $(LIBRARIES) $(LDLIBS)
$(BUILD)/fuzz_hull: $(call objects,tests/support/exercise.c tests/support/probes.c \
    tests/reference/convex.c)
