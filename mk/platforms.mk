# The same bytes and answers everywhere. See docs/install.md.
#   make test-pinned       this compiler and these flags, against tests/pinned/hashes.txt
#   make test-platforms    every build below; make platform-NAME runs one
#   make test-windows-paths  gives the Windows programs names outside the ANSI code page
#   make test-resume       saves a game natively and resumes it in WebAssembly, and the reverse
#   make golden            bakes the golden file of a format that has none; see docs/developing.md
#   make pin               rewrites the hashes, after a change that is meant to alter results

GOLDEN = tests/golden/format$(shell sed -n 's/^.define HULL_FORMAT_VERSION \(.*\)u/\1/p' \
    src/file/format.h)
PINNED_HASHES = tests/pinned/hashes.txt
PINNED_SOURCES = $(wildcard tests/pinned/*.c)
PINNED_MAPS = sample curves terrain awkward
HULLS = $(PINNED_MAPS:%=$(BUILD)/pinned/%.hull)
# An instruction set that the build must have. Whatever others it has are run too.
REQUIRED_PATH ?= portable
NATIVE_PATH = $(if $(filter x86_64,$(shell uname -m)),sse2,portable)
BEST_X86_PATH = $(if $(shell grep -wm1 avx2 /proc/cpuinfo),avx2,sse2)
# $(call check_hashes,COMMAND,OUTPUT)
check_hashes = $(1) $(HULLS) >$(2) && diff --strip-trailing-cr $(PINNED_HASHES) $(2)

.PHONY: golden test-golden-is-kept pin test-pinned test-programs test-platforms test-refused-flags \
    test-minimal test-resume test-windows-paths size

$(BUILD)/answers: $(call objects,$(PINNED_SOURCES)) $(BUILD)/libhull.a
	$(LINK) $^ $(LDLIBS) -o $@

# Some of these maps are meant to draw warnings.
$(BUILD)/pinned/%.hull: maps/%.map $(wildcard maps/*.obj) $(BUILD)/mapcc
	mkdir -p $(@D)
	$(RUN) $(BUILD)/mapcc$(EXE) $< --voxels 32 --mesh -o $@ >$@.log 2>&1 || { cat $@.log >&2; exit 1; }

pin: $(BUILD)/answers $(HULLS)
	$< portable $(HULLS) >$(BUILD)/hashes.txt
	tee $(PINNED_HASHES) <$(BUILD)/hashes.txt

golden: all
	sh tests/golden/write.sh $(BUILD) $(GOLDEN)

test-golden-is-kept:
	mkdir -p $(BUILD)/golden && echo kept >$(BUILD)/golden/old.hull
	sh tests/golden/write.sh $(BUILD) $(BUILD)/golden/old 2>&1 | grep -q 'never written again'
	grep -qx kept $(BUILD)/golden/old.hull

test-pinned: $(BUILD)/answers $(HULLS)
	$(call check_hashes,$(RUN) $<$(EXE) $(REQUIRED_PATH),$(BUILD)/hashes.txt)

# What the other programs make of the golden file, to compare between builds.
$(BUILD)/pinned/programs.txt: $(BUILD)/hulldump $(BUILD)/hulltrace $$(GOLDEN).hull
	mkdir -p $(@D)
	$(RUN) $(BUILD)/hulltrace$(EXE) $(GOLDEN).hull $(GOLDEN).queries >$@
	$(RUN) $(BUILD)/hulldump$(EXE) $(GOLDEN).hull --json --entities --models >>$@
	$(RUN) $(BUILD)/hulldump$(EXE) $(GOLDEN).hull --png $@.png --size 256 256 >/dev/null
	cksum <$@.png >>$@

test-programs: $(BUILD)/pinned/programs.txt $(BUILD)/example $(BUILD)/soak
	diff -q --strip-trailing-cr $(EXPECTED_OUTPUT) $<

# ---- A program for Windows carries a manifest, which makes its paths UTF-8 ----

WINDRES ?= $(AR:ar=windres)

ifneq ($(filter %-mingw32 %-windows-gnu,$(shell $(CC) -dumpmachine 2>/dev/null)),)
$(addprefix $(BUILD)/,mapcc hullwalk $(TOOLS)): $(BUILD)/obj/utf8_manifest.o
endif

$(BUILD)/obj/utf8_manifest.o: mapcc/base/utf8.rc mapcc/base/utf8.manifest
	mkdir -p $(@D)
	$(WINDRES) $< -o $@

# ---- Builds of everything, in which any warning is an error ----

WINE = env WINEPREFIX=$(abspath $(BUILD))/platforms/wine WINEDEBUG=-all \
    WINEDLLOVERRIDES=mscoree,mshtml= wine
QEMU = qemu-aarch64 -L /usr/aarch64-linux-gnu

WHOLE_PLATFORMS = gcc-O2 clang-O2 aarch64 windows gcc-O0 clang-O0
settings_gcc-O0 = CC=gcc CFLAGS='-O0 -Werror -DHULL_DEBUG' REQUIRED_PATH=$(NATIVE_PATH)
settings_gcc-O2 = CC=gcc CFLAGS='-O2 -Werror' REQUIRED_PATH=$(NATIVE_PATH)
settings_clang-O0 = CC=clang CFLAGS='-O0 -Werror -DHULL_DEBUG' REQUIRED_PATH=$(NATIVE_PATH)
settings_clang-O2 = CC=clang CFLAGS='-O2 -Werror' REQUIRED_PATH=$(NATIVE_PATH)
settings_aarch64 = CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS='-O2 -Werror' \
    RUN='$(QEMU)' REQUIRED_PATH=neon
# MinGW's own isfinite and isnan draw -Wfloat-conversion, in a branch that is never taken.
settings_windows = CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar LDFLAGS=-static LDLIBS=-lm \
    CFLAGS='-O2 -Werror -Wno-float-conversion' EXE=.exe RUN='$(WINE)' REQUIRED_PATH=sse2

$(WHOLE_PLATFORMS:%=platform-%): platform-%: $(BUILD)/pinned/programs.txt always
	$(MAKE) BUILD=$(BUILD)/platforms/$* $(settings_$*) EXPECTED_OUTPUT=$< test-pinned test-programs
	echo 'ok $@'

# hullwalk is optional, so only one of the strict builds has it.
platform-hullwalk: platform-gcc-O2
	$(MAKE) BUILD=$(BUILD)/platforms/gcc-O2 $(settings_gcc-O2) $(BUILD)/platforms/gcc-O2/hullwalk
	echo 'ok $@'

# Wine makes its folder on first use, which two programs must not do at once.
platform-windows: | $(BUILD)/platforms/wine
$(BUILD)/platforms/wine:
	mkdir -p $(@D)
	$(WINE) wineboot --init >$@.log 2>&1 || { cat $@.log >&2; rm -rf $@; exit 1; }

test-windows-paths: platform-windows $(BUILD)/mapcc $(BUILD)/hulldump $(BUILD)/hulltrace
	sh tests/pinned/unicode_paths.sh $(abspath $(BUILD)/platforms/paths $(BUILD) \
	    $(BUILD)/platforms/windows) $(WINE)
	echo 'ok $@'

# ---- Builds of the drop-in file, with flags that a game might use and none of ours ----

WASM_CC = clang --target=wasm32-wasi
WASM_RUN = $(NODE) --no-warnings --experimental-wasi-unstable-preview1 tests/pinned/run_wasm.js

DROP_IN_PLATFORMS = drop-in-gcc drop-in-clang drop-in-aarch64 wasm wasm-simd
compiler_drop-in-gcc = gcc -std=gnu11 -O3 -march=native -ffp-contract=fast -flto -flto-partition=one
compiler_drop-in-clang = clang -std=gnu11 -O3 -march=native -DHULL_WITH_POOL -pthread
compiler_drop-in-aarch64 = aarch64-linux-gnu-gcc -O2
compiler_wasm = $(WASM_CC) -O2
compiler_wasm-simd = $(WASM_CC) -O2 -msimd128
# $(call runner_NAME,PROGRAM)
runner_drop-in-gcc = $(1) $(NATIVE_PATH)
runner_drop-in-clang = $(1) $(NATIVE_PATH)
runner_drop-in-aarch64 = $(QEMU) $(1) neon
runner_wasm = $(WASM_RUN) $(1) portable
runner_wasm-simd = $(WASM_RUN) $(1) wasm

# The drop-in hull.h holds all the other public headers, which their guards then skip.
$(BUILD)/platforms/%.answers: $(DROP_IN) $(wildcard tests/pinned/*.[ch])
	mkdir -p $(@D)
	$(compiler_$*) $(WARNINGS) -Werror -include $(DIST)/hull.h -iquote src $(DIST)/hull.c \
	    $(PINNED_SOURCES) -lm -o $@

$(DROP_IN_PLATFORMS:%=platform-%): platform-%: $(BUILD)/platforms/%.answers $(HULLS) always
	$(call check_hashes,$(call runner_$*,$<),$<.txt)
	echo 'ok $@'

test-refused-flags: $(DROP_IN)
	sh tests/pinned/refused_flags.sh $(DIST)/hull.c

# ---- The drop-in file as clang-cl builds it. MinGW links it, with the workload that it built. ----

MSVC = $(BUILD)/platforms/clang-cl
# MinGW has MSVC's stack probe under another name.
MSVC_STACK_PROBE = -Wl,-u,___chkstk_ms,--defsym,__chkstk=___chkstk_ms

platform-clang-cl: $(DROP_IN) $(HULLS) platform-windows always
	sh tests/pinned/msvc/check.sh $(DIST)/hull.c $(MSVC) $(WARNINGS)
	x86_64-w64-mingw32-gcc $(PINNED_SOURCES:%.c=$(BUILD)/platforms/windows/obj/%.o) \
	    $(MSVC)/x86_64.obj -static $(MSVC_STACK_PROBE) -o $(MSVC)/answers.exe
	$(call check_hashes,$(WINE) $(MSVC)/answers.exe $(BEST_X86_PATH),$(MSVC)/hashes.txt)
	echo 'ok $@'

# ---- HULL_MINIMAL, on each instruction set that it may pick, against the whole runtime ----

MINIMAL_BUILDS = usual portable native
minimal_usual = -DHULL_MINIMAL
minimal_portable = -DHULL_MINIMAL -DHULL_NO_SIMD128 -DHULL_NO_AVX2
minimal_native = -DHULL_MINIMAL -march=native

$(BUILD)/minimal/%.txt: tests/pinned/minimal/main.c tests/pinned/digest.c $(DROP_IN) $(HULLS)
	mkdir -p $(@D)
	$(CC) -O2 $(WARNINGS) -Werror $(minimal_$*) -include $(DIST)/hull.h -iquote . -iquote src \
	    $(filter %.c,$^) -lm -o $(@:.txt=)
	$(@:.txt=) $(HULLS) >$@

test-minimal: $(BUILD)/minimal/whole.txt $(MINIMAL_BUILDS:%=$(BUILD)/minimal/%.txt)
	for answers in $^; do diff $< $$answers || exit; done
	echo 'ok $@'

# ---- A game that is saved by one process and resumed by another ----

RESUME_SOURCES = $(wildcard tests/pinned/resume/*.c) tests/pinned/digest.c

$(BUILD)/resume/native: $(call objects,$(RESUME_SOURCES)) $(BUILD)/libhull.a
	mkdir -p $(@D)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/resume/wasm: $(RESUME_SOURCES) $(wildcard tests/pinned/resume/*.h) $(DROP_IN)
	mkdir -p $(@D)
	$(compiler_wasm) $(WARNINGS) -Werror -ffp-contract=off -include $(DIST)/hull.h -iquote . \
	    -iquote src $(filter %.c,$^) -lm -o $@

test-resume: $(BUILD)/resume/native $(BUILD)/resume/wasm $(BUILD)/pinned/sample.hull
	sh tests/pinned/resume/run.sh $(BUILD)/resume $(BUILD)/pinned/sample.hull \
	    $(BUILD)/resume/native '$(WASM_RUN) $(BUILD)/resume/wasm'
	echo 'ok $@'

test-platforms: $(addprefix platform-,$(WHOLE_PLATFORMS) $(DROP_IN_PLATFORMS) clang-cl hullwalk) \
    test-windows-paths test-refused-flags test-minimal test-resume test-golden-is-kept

# ---- What a game links, and the stack that it takes ----

$(BUILD)/tests/stack_use: $(BUILD)/obj/tests/size/stack_use.o $(BUILD)/libhull.a
	mkdir -p $(@D)
	$(LINK) -Wl,-z,now $^ $(LDLIBS) -o $@

size: $(DROP_IN) $(BUILD)/tests/stack_use $(HULLS)
	CC='$(CC)' sh tests/size/report.sh $(DIST) $(BUILD)/size
	$(BUILD)/tests/stack_use $(HULLS)
