# `make golden` writes the baked file that every later release must load, and its answers.
# Only before that format's first release: see docs/releasing.md.

GOLDEN = tests/golden/format1

.PHONY: golden
golden: all
	@if git tag --list 'v[0-9]*' 2>/dev/null | grep -q . && test -e $(GOLDEN).hull; then \
	    echo '$(GOLDEN).hull has been released, and is never written again' >&2; exit 1; fi
	sh tests/golden/write.sh $(BUILD) $(GOLDEN)
