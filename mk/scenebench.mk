# `make scenebench` times a scene of 100, 1,000 and 10,000 moving objects. With SCENE_HULL=level.hull
# it also times that level through a scene, beside the world's own call.

.PHONY: scenebench

$(BUILD)/scenebench: $(call objects,$(wildcard tools/scenebench/*.c)) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

scenebench: $(BUILD)/scenebench
	$< $(SCENE_HULL) $(BENCH_FLAGS)
