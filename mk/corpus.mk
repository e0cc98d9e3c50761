# Longer checks of the collision contract than `make test` has time for. See docs/testing.md.

CORPUS ?= maps
CORPUS_QUERIES ?= 2000
CORPUS_SEED ?= 1

$(BUILD)/tests/corpus: $(BUILD)/obj/tests/corpus/corpus.o $(BUILD)/libtestsupport.a $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $^ $(CHECK_LIBS) $(LDLIBS) -o $@

.PHONY: corpus break-triangles
corpus: $(BUILD)/tests/corpus
	@test -n "$$(find -H '$(CORPUS)' -iname '*.map')" || \
		{ echo 'corpus: there is no .map file under $(CORPUS)' >&2; exit 1; }
	find -H '$(CORPUS)' -iname '*.map' -print0 | sort -z | xargs -0 $< $(CORPUS_QUERIES) $(CORPUS_SEED)

break-triangles:
	MAKE='$(MAKE)' sh tests/break_triangles.sh
