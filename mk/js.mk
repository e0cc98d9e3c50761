# The npm package. See docs/javascript.md. No other target needs anything here.
#   make js            packs $(BUILD)/js/mapcc-VERSION.tgz
#   make js-example    sets up the three.js example, ready to serve
#   make test-js       installs the package outside the checkout, and uses it in Node.js and Chromium
#   make lint-js       eslint and the type checker

NPM ?= npm
JS = $(BUILD)/js
JS_SOURCES = $(wildcard tools/js/package/*.js)
JS_PACKAGE = $(JS)/mapcc-$(VERSION).tgz

.PHONY: js js-example test-js lint-js

# ---- The two WebAssembly modules ----

JS_CC = $(WASM_CC) -msimd128
js_objects = $(patsubst %.c,$(JS)/obj/%.o,$(1))
# The runtime is built for speed, and the compiler for size.
js_optimisation = $(if $(filter src/%,$(1)),-O2,-Os)

$(JS)/obj/%.o: %.c | $$(call needed_by,$$*) $(JS)/include/stb
	mkdir -p $(@D)
	$(call announce,compile,$< for WebAssembly)$(JS_CC) $(REQUIRED_CFLAGS) $(WARNINGS) -Werror \
	    $(INCLUDES) -isystem tools/js/wasm -isystem $(JS)/include $(call js_optimisation,$<) \
	    -MD -MP -c $< -o $@

# stb's headers suit any target, but those beside them do not. The host's compiler says where they are.
$(JS)/include/stb: | $(DEPENDENCIES)/stb.flags
	mkdir -p $(@D)
	cp -R "$$(echo '#include <stb/stb_ds.h>' | $(CC) $(CPPFLAGS) -isystem $(DEPENDENCIES)/include -E - | \
	    sed -n 's|^# 1 "\(.*\)/stb_ds.h".*|\1|p' | head -n 1)/." $@

JS_RUNTIME = $(call js_objects,$(RUNTIME_SOURCES))
JS_COMPILER = $(call js_objects,tools/js/wasm/compiler.c \
    $(filter-out mapcc/base/files.c mapcc/base/parallel.c mapcc/carve/%,$(COMPILER_SOURCES)))

# A module exports just the functions that its JavaScript calls, as c.NAME(. With the stack first,
# an overflow is a trap and overwrites nothing.
# $(call js_link,JAVASCRIPT,STACK_BYTES,MEMORY_BYTES)
js_link = $(call announce,link,$@)$(JS_CC) -nostartfiles $(filter %.o,$^) -o $@ \
    -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=$(2),--max-memory=$(3) \
    $$(grep -ohE '\bc\.[a-z_0-9]+\(' $(1) | sort -u | sed 's/^c\./-Wl,--export=/; s/($$//')

# Below 1 GiB an address is a small integer to every engine, so passing one makes no garbage.
$(JS)/hull.wasm: $(JS_RUNTIME) $(call js_objects,tools/js/wasm/runtime.c) $(JS_SOURCES)
	$(call js_link,$(filter-out %/compiler.js,$(JS_SOURCES)),262144,1073741824)

$(JS)/mapcc.wasm: $(JS_COMPILER) $(JS_RUNTIME) tools/js/package/compiler.js
	$(call js_link,tools/js/package/compiler.js,8388608,2147483648)

# ---- The package ----

$(JS)/layout.js: tools/js/write_layout.js $(PUBLIC_HEADERS)
	mkdir -p $(@D)
	$(NODE) $< $(WASM_CC) $(INCLUDES) >$@

# A member whose name starts with _ is shared between the package's files, and is not declared.
$(JS_PACKAGE): $(JS_SOURCES) $(JS)/layout.js $(JS)/hull.wasm $(JS)/mapcc.wasm \
    tools/js/package.json.in docs/javascript.md
	rm -rf $(JS)/package $(JS)/types
	mkdir $(JS)/package
	cp $(filter %.js %.wasm,$^) $(JS)/package
	sed 's/@VERSION@/$(VERSION)/' tools/js/package.json.in >$(JS)/package/package.json
	sed -e '/^## Building/,$$d' -e 's/\[\([^]]*\)\](\([a-z]*\.md\)[^)]*)/\1 (docs\/\2)/g' \
	    docs/javascript.md >$(JS)/package/README.md
	$(TSC) --allowJs --strict --skipLibCheck --target es2020 --declaration --emitDeclarationOnly \
	    --outDir $(JS)/types $(JS)/package/index.js $(JS)/package/compiler.js
	for file in $(JS)/types/*.d.ts; do \
	    sed '/^ *_/d' $$file >$(JS)/package/$${file##*/} || exit; \
	done
	cd $(JS)/package && $(NPM) pack --loglevel=error --pack-destination .. >/dev/null

js: $(JS_PACKAGE)
	echo 'Wrote $<'

js-example: $(JS_PACKAGE)
	NPM='$(NPM)' NODE='$(NODE)' sh tools/js/set_up_example.sh $< $(JS)/example
	echo 'Serve it with: python3 -m http.server --bind 127.0.0.1 --directory $(JS)/example'

# ---- Checks ----

test-js: $(JS_PACKAGE) $(BUILD)/mapcc $(BUILD)/hulltrace
	NPM='$(NPM)' NODE='$(NODE)' TSC='$(TSC)' sh tests/tools/js/run.sh $< $(BUILD)

# The types are checked against the headers' layout, so a field that C lacks is an error.
lint-js: $(JS)/layout.js
	NODE_PATH="$${NODE_PATH:+$$NODE_PATH:}/usr/share/nodejs" $(ESLINT) --format unix \
	    --report-unused-disable-directives tools/js tests/tools/js
	printf '{"extends": "%s", "compilerOptions": {"rootDirs": ["%s", "."]}}\n' \
	    '$(CURDIR)/tools/js/tsconfig.json' '$(CURDIR)/tools/js/package' >$(JS)/tsconfig.json
	$(TSC) --project $(JS)

-include $(shell find $(JS)/obj -name '*.d' 2>/dev/null)
