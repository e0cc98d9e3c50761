# The benchmarks in tools/bench. See docs/performance.md.
#   make bench MAP=level.map               beside Embree and Bullet
#   make scalebench MAP=level.map          that map tiled; at 300 copies, about 6 KB for each brush
#   make scenebench SCENE_HULL=level.hull  100 to 10,000 moving objects, and that level if it is given
#   make bulletbench                       trackers and threads
# The first and the last need a C++ compiler and libbullet-dev, and the first libembree-dev too.

MAP ?= maps/sample.map
CXXFLAGS ?= -O2 -g
BULLET_CFLAGS ?= -isystem /usr/include/bullet
BULLET_LIBS ?= -lBulletCollision -lLinearMath
EMBREE_LIBS ?= -lembree3

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++14 -Wall -Wextra $(INCLUDES) $(BULLET_CFLAGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

bench_parts = $(patsubst %,$(BUILD)/obj/%.o,$(basename \
    $(wildcard tools/bench/$(1)/*.c tools/bench/$(1)/*.cpp tools/bench/common/*.c))) $(LIBRARIES)

$(BUILD)/hullbench: $(call bench_parts,hullbench)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(EMBREE_LIBS) $(BULLET_LIBS) $(LDLIBS) -o $@

$(BUILD)/bulletbench: $(call bench_parts,bulletbench)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(BULLET_LIBS) $(LDLIBS) -o $@

$(BUILD)/scalebench $(BUILD)/scenebench: $(BUILD)/%: $$(call bench_parts,$$*)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: bench scalebench scenebench bulletbench
bench: $(BUILD)/hullbench
	$< $(MAP) $(BENCH_FLAGS)

scalebench: $(BUILD)/scalebench
	$< $(MAP) $(BENCH_FLAGS)

scenebench: $(BUILD)/scenebench
	$< $(SCENE_HULL) $(BENCH_FLAGS)

bulletbench: $(BUILD)/bulletbench
	$< $(BENCH_FLAGS)

$(BUILD)/heightfield.map: scripts/heightfield.awk
	mkdir -p $(@D)
	awk -v name=$(basename $@) -f $<
