# hulldump's page, the README's picture, `make example` and `make soak MAP=level.map`.

PAGE = tools/hulldump/page
# They become one script, in this order.
PAGE_SCRIPTS = $(addprefix $(PAGE)/,vectors.js level.js rays.js surroundings.js gap.js markers.js \
    camera.js batch.js renderer.js trace_files.js traces.js layers.js panels.js switches.js \
    labels.js subjects.js framing.js controls.js viewer.js poses.js search.js address.js main.js)
NODE ?= node
ESLINT ?= eslint
TSC ?= tsc

$(BUILD)/generated/page.c: $(PAGE)/page.html $(PAGE)/page.css $(PAGE_SCRIPTS)
	@mkdir -p $(@D)
	@{ echo '#include "hulldump/page.h"' && $(call embed,page_markup,$(PAGE)/page.html) && \
	    $(call embed,page_style,$(PAGE)/page.css) && $(call embed,page_script,$(PAGE_SCRIPTS)); } >$@

$(BUILD)/generated/page.o: $(BUILD)/generated/page.c
	$(COMPILE) -c $< -o $@

$(BUILD)/hulldump: $(BUILD)/generated/page.o

.PHONY: lint-page test-page picture example soak

# Debian's eslint keeps its modules where other builds of Node.js do not look.
lint-page:
	NODE_PATH="$${NODE_PATH:+$$NODE_PATH:}/usr/share/nodejs" $(ESLINT) --format unix \
	    --report-unused-disable-directives $(PAGE) tests/tools/page
	$(TSC) --allowJs --checkJs --noEmit --strict --target es2020 $(PAGE_SCRIPTS)

test-page: $(BUILD)/mapcc $(BUILD)/hulldump $(BUILD)/hulltrace
	$(NODE) tests/tools/page/test_page.js $(BUILD)

picture: $(BUILD)/mapcc $(BUILD)/hulldump
	@mkdir -p docs/images
	$(BUILD)/mapcc maps/sample.map -o $(BUILD)/sample.hull
	$(BUILD)/hulldump $(BUILD)/sample.hull --png docs/images/sample.png --overview
	$(BUILD)/hulldump $(BUILD)/sample.hull --png docs/images/sample-plan.png

$(BUILD)/example.hull: maps/sample.map $(BUILD)/mapcc
	$(BUILD)/mapcc $< -o $@

example: $(BUILD)/example $(BUILD)/example.hull
	$^

soak: $(BUILD)/soak $(BUILD)/mapcc
	$(BUILD)/mapcc "$(MAP)" -o $(BUILD)/soak.hull
	$(BUILD)/soak $(BUILD)/soak.hull $(SOAK_FLAGS)
