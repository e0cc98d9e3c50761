# Checks that take too long for `make test`, or need maps from elsewhere. See docs/developing.md.

CORPUS ?= maps
CORPUS_PARTS ?= all
CORPUS_QUERIES ?= 1000
CORPUS_SEED ?= 1

$(BUILD)/tests/corpus: $(BUILD)/obj/tests/corpus/corpus.o $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: corpus break-triangles
corpus: $(BUILD)/tests/corpus
	@test -n "$$(find -H '$(CORPUS)' -iname '*.map')" || \
		{ echo 'corpus: there is no .map file under $(CORPUS)' >&2; exit 1; }
	find -H '$(CORPUS)' -iname '*.map' -print0 | sort -z | \
	    xargs -0 $< $(CORPUS_QUERIES) $(CORPUS_SEED) $(CORPUS_PARTS)

break-triangles: $(BUILD)/obj/tests/runtime/narrowphase/test_triangles.o $(BUILD)/libtestsupport.a \
    $(LIBRARIES)
	mkdir -p $(BUILD)/tests
	sh tests/runtime/narrowphase/break_triangles.sh \
	    '$(CC) $(REQUIRED_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)' $^ $(CHECK_LIBS) $(LDLIBS)

# The suites that are made of random cases, at ten times their usual length, for each of SEEDS.
SEEDS ?= 0 1 4 16
SEEDED_TESTS = $(addprefix $(BUILD)/tests/test_,contract scene_contract seams scene_seams line_ends \
    touch_depth packs steps mover_groups)

.PHONY: test-seeds
test-seeds: $(SEEDS:%=test-seed-%)

test-seed-%: $(SEEDED_TESTS) always
	for program in $(SEEDED_TESTS); do \
	    report=$$(TEST_SEED=$* TEST_EFFORT=10 $$program) || { echo "seed $*: $$report"; exit 1; }; \
	done
	echo 'ok $@'

# `make spaces-corpus CORPUS=DIR` checks the BSP and the leak trails of every map under a folder.

POINTS ?= 20000

$(BUILD)/spaces-corpus: $(call objects,tests/mapcc/bsp/corpus.c tests/support/space_checks.c) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: spaces-corpus
spaces-corpus: $(BUILD)/spaces-corpus
	$(if $(CORPUS),,$(error name a folder of maps: make spaces-corpus CORPUS=DIR))
	find '$(CORPUS)' -name '*.map' -print0 | sort -z | xargs -0 $< $(POINTS)

# `make mesh-corpus CORPUS=DIR` checks the solids' faces and the mesh of every map under a folder.

RAYS ?= 2000

$(BUILD)/mesh-corpus: $(call objects,tests/mapcc/mesh/corpus.c tests/support/mesh_checks.c \
    tests/support/solid_checks.c) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: mesh-corpus
mesh-corpus: $(BUILD)/mesh-corpus
	$(if $(CORPUS),,$(error name a folder of maps: make mesh-corpus CORPUS=DIR))
	find '$(CORPUS)' -name '*.map' -print0 | sort -z | xargs -0 $< $(RAYS)

# Tries each limit in docs/mapcc.md at full size, under a cap on memory and time. It needs a few
# minutes, 8 GB of memory and 1 GB of disk.
.PHONY: limits
limits: $(BUILD)/mapcc
	sh tests/mapcc/cli/limits.sh $(BUILD)/mapcc $(BUILD)/limits
