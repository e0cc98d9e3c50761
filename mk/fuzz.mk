# Each tests/fuzz/fuzz_NAME.c is a libFuzzer target, built with clang under ASan and UBSan.
#   make fuzz                              a short seeded run of each, the same every time
#   make fuzz-NAME FUZZ_SECONDS=900        a long run of one, which keeps its corpus
# A target starts from tests/fuzz/seeds/NAME and any folders in FUZZ_SEEDS_NAME, and uses
# tests/fuzz/NAME.dict if there is one. An input that fails is left in $(FUZZ_BUILD).

FUZZ_CC ?= clang
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_RUNS ?= 5000
FUZZ_CFLAGS = -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all \
    -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow
FUZZ_NAMES = $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_HELPERS = $(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c))
FUZZ_SEEDS_map = tests/cases

.PHONY: fuzz fuzzers
fuzz: $(addprefix fuzz-,$(FUZZ_NAMES))

fuzzers:
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' \
	    $(addprefix $(FUZZ_BUILD)/fuzz_,$(FUZZ_NAMES))

$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(call objects,$(FUZZ_HELPERS)) $(LIBRARIES)
	$(LINK) -fsanitize=fuzzer $^ $(LDLIBS) -o $@

fuzz_corpus = $(FUZZ_BUILD)/$(if $(FUZZ_SECONDS),corpus,short)/$*
fuzz_length = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-seed=1 -runs=$(FUZZ_RUNS))

fuzz-%: fuzzers
	@rm -rf $(FUZZ_BUILD)/short/$* && mkdir -p $(fuzz_corpus)
	$(FUZZ_BUILD)/fuzz_$* $(fuzz_length) -timeout=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
	    -artifact_prefix=$(FUZZ_BUILD)/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	    $(fuzz_corpus) $(wildcard tests/fuzz/seeds/$*) $(FUZZ_SEEDS_$*)

# The hull fuzzer starts from small hulls that between them have every section; a patch makes packs.
FUZZ_SEEDS_hull = $(BUILD)/hull_seeds
HULL_SEED_MAPS = maps/awkward.map $(addprefix tests/cases/,cone_with_redundant_planes.map \
    quake3_legacy_stale_flags_and_patch.map valve220_world_and_door.map) tests/fuzz/leaky.map

$(FUZZ_SEEDS_hull): $(BUILD)/mapcc $(HULL_SEED_MAPS)
	@rm -rf $@ && mkdir -p $@
	@for map in $(HULL_SEED_MAPS); do \
	    $< $$map --quiet --mesh --voxels 64 --patch-error 8 -o $@/$$(basename $$map .map).hull || exit; \
	done
	@rm -f $@/*.pts $@/*.lin

fuzz-hull: $(FUZZ_SEEDS_hull)
$(BUILD)/fuzz_hull $(BUILD)/fuzz_save: LDLIBS := $(LIBRARIES) $(LDLIBS)
$(BUILD)/fuzz_hull $(BUILD)/fuzz_save: $(call objects,tests/support/exercise.c \
    tests/support/probes.c tests/reference/convex.c)

# The save fuzzer starts from a game on the golden hull, whole and in parts.
FUZZ_SEEDS_save = $(BUILD)/save_seeds

$(BUILD)/write_save_seeds: $(call objects,tests/fuzz/save_seeds/main.c tests/support/saved_game.c) \
    $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

$(FUZZ_SEEDS_save): $(BUILD)/write_save_seeds
	@rm -rf $@ && mkdir -p $@
	$< $@

fuzz-save: $(FUZZ_SEEDS_save)
$(BUILD)/fuzz_save: $(call objects,tests/support/saved_game.c tests/support/suspect_save.c)
