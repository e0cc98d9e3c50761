# The mapcc program reads props through Assimp if $(CC) can link it. ASSIMP=no leaves it out, and
# ASSIMP=yes fails without it. `make test-models` tries the program both ways, and needs Assimp.

ASSIMP ?= auto
ASSIMP_FLAGS = $(DEPENDENCIES)/assimp.flags
assimp_libs = $(shell cat $(ASSIMP_FLAGS))
assimp_define = $(if $(assimp_libs),-DMAPCC_WITH_ASSIMP)

# Asked at every make, so that installing Assimp is enough. The file changes only with the answer.
$(ASSIMP_FLAGS): always
	mkdir -p $(@D)
	libs=; [ '$(ASSIMP)' = no ] || ! printf '%s\n' '#include <assimp/cimport.h>' \
	    'int main(void) { return !aiGetErrorString(); }' | \
	    $(CC) $(CPPFLAGS) $(LDFLAGS) -x c - -lassimp -o $@.$$$$.probe 2>/dev/null || libs=-lassimp; \
	rm -f $@.$$$$.probe; \
	[ -n "$$libs" ] || [ '$(ASSIMP)' != yes ] || \
	    { echo 'Assimp is not installed. On Debian: apt-get install libassimp-dev' >&2; exit 1; }; \
	[ -f $@ ] && [ "$$(cat $@)" = "$$libs" ] || echo "$$libs" >$@

$(call objects,mapcc/cli/models.c) tidy/mapcc/cli/models.c: $(ASSIMP_FLAGS)
$(call objects,mapcc/cli/models.c) tidy/mapcc/cli/models.c: private INCLUDES += $(assimp_define)
$(BUILD)/mapcc: private LDLIBS += $(assimp_libs)

.PHONY: test-models
test-models: $(BUILD)/mapcc $(BUILD)/hulldump
	$(MAKE) BUILD=$(BUILD)/no-assimp ASSIMP=no CFLAGS=-O0 $(BUILD)/no-assimp/mapcc
	python3 tests/mapcc/cli/models.py $(BUILD)/mapcc $(BUILD)/no-assimp/mapcc $(BUILD)/hulldump
