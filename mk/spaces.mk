# `make spaces-corpus CORPUS=DIR` checks the BSP and the leak trails of every map under a folder.

POINTS ?= 20000

$(BUILD)/spaces-corpus: $(call objects,tests/spaces/corpus.c tests/support/space_checks.c) $(LIBRARIES)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: spaces-corpus
spaces-corpus: $(BUILD)/spaces-corpus
	$(if $(CORPUS),,$(error name a folder of maps: make spaces-corpus CORPUS=DIR))
	find '$(CORPUS)' -name '*.map' -print0 | sort -z | xargs -0 $< $(POINTS)
