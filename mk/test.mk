# Each tests/test_NAME.c is one program, built with everything in tests/support and tests/reference.

TEST_PROGRAMS = $(patsubst tests/%.c,$(BUILD)/tests/%,$(wildcard tests/test_*.c))
CHECK_LIBS ?= $(shell cat $(DEPENDENCIES)/check.flags)
SANITIZED_CFLAGS = -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all \
    -fsanitize=address,undefined,float-cast-overflow
TEST_RESULTS = $(addsuffix .result,$(TEST_PROGRAMS) \
    $(addprefix $(BUILD)/tests/,cplusplus drop_in samples))

$(BUILD)/libtestsupport.a: $(call objects,$(wildcard tests/support/*.c tests/reference/*.c))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/tests/%.o: INCLUDES += -iquote tests -DBUILD_DIR='"$(BUILD)"'
# The tests themselves take much longer to optimise than to run.
$(BUILD)/obj/tests/test_%.o: override CFLAGS += -O0

$(BUILD)/tests/test_%: $(BUILD)/obj/tests/test_%.o $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(CHECK_LIBS) $(LDLIBS) -o $@

.PHONY: test test-sanitized test-results always
test:
	$(MAKE) $(IN_PARALLEL) test-results
	awk '{ passed += $$1; failed += $$2 } $$2 { print "See " $$3 } \
	    END { print passed " passed, " failed " failed"; exit failed > 0 }' $(TEST_RESULTS)

test-sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized test CFLAGS='$(SANITIZED_CFLAGS)'

test-results: $(TEST_RESULTS)

$(BUILD)/tests/test_%.result: $(BUILD)/tests/test_% all always
	sh scripts/run_test.sh $@ $<

$(BUILD)/tests/cplusplus.result: $(LIBRARIES) always
	+sh scripts/run_test.sh $@ $(MAKE) test-cplusplus

$(BUILD)/tests/samples.result: $(DEPENDENCIES)/check.flags always
	CC='$(CC) -isystem $(DEPENDENCIES)/include' sh scripts/run_test.sh $@ \
	    sh tests/compile_samples.sh $(BUILD)/tests/samples

# In one file, two static names that are the same clash.
$(BUILD)/tests/drop_in.result: $$(DROP_IN) always
	sh scripts/run_test.sh $@ $(CC) -std=c11 -Wall -Werror -DHULL_WITH_POOL -fsyntax-only $<
