# Each tests/test_NAME.c is one program, built with everything in tests/support and tests/reference.

TEST_PROGRAMS = $(patsubst tests/%.c,$(BUILD)/tests/%,$(wildcard tests/test_*.c))
CHECK_LIBS ?= -lcheck_pic -lsubunit -lrt

$(BUILD)/libtestsupport.a: $(call objects,$(wildcard tests/support/*.c tests/reference/*.c))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/tests/%.o: INCLUDES += -iquote tests -DBUILD_DIR='"$(BUILD)"'

$(BUILD)/tests/test_%: $(BUILD)/obj/tests/test_%.o $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(CHECK_LIBS) $(LDLIBS) -o $@
