# make bench MAP=level.map. Only the benchmarks need libembree-dev, libbullet-dev and a C++ compiler.

MAP ?= maps/sample.map
CXXFLAGS ?= -O2 -g
BULLET_CFLAGS ?= -isystem /usr/include/bullet
BULLET_LIBS ?= -lBulletCollision -lLinearMath
EMBREE_LIBS ?= -lembree3

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++14 -Wall -Wextra $(INCLUDES) $(BULLET_CFLAGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/hullbench: $(call objects,$(wildcard tools/hullbench/*.c)) \
		$(BUILD)/obj/tools/hullbench/bullet.o $(LIBRARIES)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(EMBREE_LIBS) $(BULLET_LIBS) $(LDLIBS) -o $@

.PHONY: bench
bench: $(BUILD)/hullbench
	$(BUILD)/hullbench $(MAP) $(BENCH_FLAGS)

# make scalebench MAP=level.map. At 300 copies it needs about 6 KB of memory for each brush.
$(BUILD)/scalebench: $(call objects,$(wildcard tools/scalebench/*.c)) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: scalebench
scalebench: $(BUILD)/scalebench
	$< $(MAP) $(BENCH_FLAGS)

$(BUILD)/heightfield.map: scripts/heightfield.awk
	mkdir -p $(@D)
	awk -v name=$(basename $@) -f $<
