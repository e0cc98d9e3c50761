# The game loop: `make example`, `make soak MAP=level.map`, `make bulletbench` and `make test-threads`.

MAP ?= maps/sample.map

.PHONY: example soak bulletbench test-threads

$(BUILD)/example.hull: maps/sample.map $(BUILD)/mapcc
	$(BUILD)/mapcc $< -o $@

example: $(BUILD)/example $(BUILD)/example.hull
	$^

soak: $(BUILD)/soak $(BUILD)/mapcc
	$(BUILD)/mapcc "$(MAP)" -o $(BUILD)/soak.hull
	$(BUILD)/soak $(BUILD)/soak.hull $(SOAK_FLAGS)

$(BUILD)/bulletbench: $(call objects,$(wildcard tools/bulletbench/*.c)) \
		$(BUILD)/obj/tools/bulletbench/walls.o $(LIBRARIES)
	$(CXX) $(CFLAGS) $(LDFLAGS) $^ $(BULLET_LIBS) $(LDLIBS) -o $@

bulletbench: $(BUILD)/bulletbench
	$< $(BENCH_FLAGS)

# These tests drive the tools' own code.
$(BUILD)/libgameloop.a: $(call objects,tools/soak/bots.c tools/soak/checks.c tools/bulletbench/range.c)
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/tests/test_soak $(BUILD)/tests/test_threads: $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o \
		$(BUILD)/libgameloop.a $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(CHECK_LIBS) $(LDLIBS) -o $@

$(BUILD)/tests/test_soak: | $(BUILD)/example $(BUILD)/example.hull

test-threads:
	$(MAKE) BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' $(BUILD)/tsan/tests/test_threads
	TSAN_OPTIONS=halt_on_error=1 $(BUILD)/tsan/tests/test_threads
