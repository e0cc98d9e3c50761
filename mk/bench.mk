# The benchmarks in tools/bench. See docs/performance.md.
#   make bench MAP=level.map               beside whichever of Embree, Jolt and Bullet are installed
#   make scalebench MAP=level.map          that map tiled; at 300 copies, about 6 KB for each brush
#   make scenebench SCENE_HULL=level.hull  100 to 10,000 moving objects, and that level if it is given
#   make bulletbench                       trackers and threads; needs libbullet-dev
#   make build/terrain.map                 rolling ground; terrain-N.map has N x N cells, not 192
# Peers are sought under PEERS, /usr/local and /usr. WITH_PEERS='embree jolt' names those to use.

MAP ?= maps/sample.map
CXXFLAGS ?= -O2 -g

PEERS ?= $(BUILD)/peers
find_header = $(firstword $(wildcard $(addsuffix /include/$(1),$(PEERS) /usr/local /usr)))
EMBREE_MAJOR = $(if $(call find_header,embree4/rtcore.h),4,$(if $(call find_header,embree3/rtcore.h),3))
WITH_PEERS ?= $(if $(EMBREE_MAJOR),embree) $(if $(call find_header,Jolt/Jolt.h),jolt) \
    $(if $(call find_header,bullet/btBulletCollisionCommon.h),bullet)

# Naming /usr/include would put it before the C++ library's own headers.
OWN_PREFIX = $(filter-out /usr,$(abspath $(wildcard $(PEERS))))
PEER_INCLUDES = $(OWN_PREFIX:%=-isystem %/include)
PEER_LDFLAGS = $(foreach prefix,$(OWN_PREFIX),-L$(prefix)/lib -Wl,-rpath,$(prefix)/lib)

EMBREE_LIBS ?= -lembree$(EMBREE_MAJOR)
BULLET_CFLAGS ?= $(addprefix -isystem ,$(call find_header,bullet))
BULLET_LIBS ?= -lBulletCollision -lLinearMath
# Jolt's headers must be read with the options that it was built with. These are conda-forge's.
JOLT_CFLAGS ?= -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM \
    -ffp-contract=off $(if $(filter x86_64,$(shell uname -m)),-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
JOLT_LIBS ?= -lJolt

# For each peer: the files that need it, their flags, and its libraries.
embree_sources = tools/bench/hullbench/embree.c
embree_flags = $(PEER_INCLUDES)
embree_libs = $(EMBREE_LIBS)
jolt_sources = tools/bench/hullbench/jolt.cpp
jolt_flags = $(PEER_INCLUDES) $(JOLT_CFLAGS)
jolt_libs = $(JOLT_LIBS)
bullet_sources = tools/bench/hullbench/bullet.cpp tools/bench/bulletbench/walls.cpp \
    tests/api/geometry_samples.cpp
bullet_flags = $(BULLET_CFLAGS)
bullet_libs = $(BULLET_LIBS)

ALL_PEERS = embree jolt bullet
SOURCES_LACKING_A_PEER = $(foreach peer,$(filter-out $(WITH_PEERS),$(ALL_PEERS)),$($(peer)_sources))
PEER_LIBS = $(PEER_LDFLAGS) $(foreach peer,$(WITH_PEERS),$($(peer)_libs))
peer_flags = $(foreach peer,$(ALL_PEERS),$(if $(filter $(1),$($(peer)_sources)),$($(peer)_flags)))
bench_objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))
bench_sources = $(wildcard tools/bench/$(1)/*.c tools/bench/$(1)/*.cpp tools/bench/common/*.c)
bench_parts = $(call bench_objects,$(call bench_sources,$(1))) $(LIBRARIES)

# This file changes when the peers that are found do, and what uses them is then built again.
.PHONY: look-for-peers
$(BUILD)/peers.flags: look-for-peers
	mkdir -p $(@D)
	echo '$(PEER_LIBS)' | cmp -s - $@ || echo '$(PEER_LIBS)' >$@

$(call bench_objects,$(embree_sources) $(jolt_sources)): $(BUILD)/peers.flags
$(call bench_objects,$(embree_sources)): INCLUDES += $(embree_flags)

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	$(call announce,compile,$<)$(CXX) -std=c++17 -Wall -Wextra $(INCLUDES) $(call peer_flags,$<) \
	    $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/hullbench: $(BUILD)/peers.flags \
    $(filter-out $(call bench_objects,$(SOURCES_LACKING_A_PEER)),$(call bench_parts,hullbench))
	$(if $(filter jolt bullet,$(WITH_PEERS)),$(CXX),$(CC)) $(CFLAGS) $(LDFLAGS) \
	    $(filter %.o %.a,$^) $(PEER_LIBS) $(LDLIBS) -o $@

$(BUILD)/bulletbench: $(call bench_parts,bulletbench)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(PEER_LDFLAGS) $(BULLET_LIBS) $(LDLIBS) -o $@

$(BUILD)/scalebench $(BUILD)/scenebench: $(BUILD)/%: $$(call bench_parts,$$*)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: bench bench-smoke scalebench scenebench bulletbench
bench: $(BUILD)/hullbench
	$< $(MAP) $(BENCH_FLAGS)

# Too short to time anything. It shows that every row runs, the peers agree, and the chart is drawn.
bench-smoke: $(BUILD)/hullbench
	$< maps/sample.map --busy --queries 4000 --rounds 1 --json >$(BUILD)/smoke.json
	$< maps/sample.map --copies 2 --only ray --queries 4000 --rounds 1 >/dev/null
	$(if $(filter embree jolt,$(WITH_PEERS)),scripts/chart.py $(BUILD)/smoke.json >$(BUILD)/smoke.svg)

scalebench: $(BUILD)/scalebench
	$< $(MAP) $(BENCH_FLAGS)

scenebench: $(BUILD)/scenebench
	$< $(SCENE_HULL) $(BENCH_FLAGS)

bulletbench: $(BUILD)/bulletbench
	$< $(BENCH_FLAGS)

write_terrain = mkdir -p $(@D) && awk -v name=$(basename $@) -v cells=$(1) -f $<

$(BUILD)/terrain.map: scripts/heightfield.awk
	$(call write_terrain,192)

$(BUILD)/terrain-%.map: scripts/heightfield.awk
	$(call write_terrain,$*)
