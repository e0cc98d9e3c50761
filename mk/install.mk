# make install, uninstall and dist. See docs/install.md.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/mapcc
INSTALL ?= install
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define HULL_VERSION "\(.*\)"/\1/p' src/hull.h)
MAJOR = $(firstword $(subst ., ,$(VERSION)))
PUBLIC = $(BUILD)/public
PROGRAM_NAMES = mapcc hulldump hulltrace
MAN_PAGES = $(patsubst man/%.in,$(PUBLIC)/%,$(filter-out man/hullwalk.%,$(wildcard man/*.1.in)))
LIBRARY_NAMES = libhull libmapcc
RUNTIME_HEADERS = $(sort $(wildcard $(RUNTIME_HEADER_FILES)))
PUBLIC_HEADERS = $(RUNTIME_HEADERS) $(MAPCC_HEADER_FILES)
PKGCONFIG_FILES = hull.pc mapcc.pc
CMAKE_FILES = hull-config.cmake hull-config-version.cmake
CMAKE_MODULES = packaging/hull-bake.cmake packaging/hull-depfile.cmake
MANUAL = $(wildcard docs/*.md)
MANUAL_IMAGES = $(wildcard docs/images/*)

# ---- The installed libraries. Each is one object, in which only the public names are global. ----

pic_objects = $(patsubst %.c,$(BUILD)/pic/%.o,$(1))

$(BUILD)/pic/%.o: %.c | $$(call needed_by,$$*)
	mkdir -p $(@D)
	$(COMPILE) -fPIC $(LIBRARY_CFLAGS) -c $< -o $@

$(BUILD)/pic/runtime.a: $(call pic_objects,$(RUNTIME_SOURCES))
	rm -f $@
	$(AR) rcs $@ $^

$(PUBLIC)/libhull.o: $(call pic_objects,$(RUNTIME_SOURCES))
# The compiler uses parts of the runtime that are not public, so it takes private copies.
$(PUBLIC)/libmapcc.o: $(call pic_objects,$(COMPILER_SOURCES)) $(BUILD)/pic/runtime.a
$(PUBLIC)/libhull.o $(PUBLIC)/libmapcc.o: $(PUBLIC)/lib%.o:
	mkdir -p $(@D)
	$(CC) -r -nostdlib $^ -o $@
	$(OBJCOPY) --localize-hidden --wildcard --keep-global-symbol='$*_*' $@

$(PUBLIC)/%.a: $(PUBLIC)/%.o
	rm -f $@
	$(AR) rcs $@ $<

$(PUBLIC)/%.so.$(VERSION): $(PUBLIC)/%.o
	$(LINK) -shared -Wl,-soname,$*.so.$(MAJOR) -Wl,--gc-sections $< $(LDLIBS) -o $@

# ---- Man pages. A cross build sets RUN to an emulator, as these ask the programs for their help. ----

$(PUBLIC)/%.1: man/%.1.in $(PROGRAM_NAMES:%=$(BUILD)/%) scripts/man_page.awk
	mkdir -p $(@D)
	$(RUN) $(BUILD)/$(subst -, ,$*) --help | \
	    awk -v version=$(VERSION) -f scripts/man_page.awk - $< >$@

# ---- Installing ----

.PHONY: installable install install-programs uninstall

installable: all $(MAN_PAGES) $(LIBRARY_NAMES:%=$(PUBLIC)/%.a) \
    $(LIBRARY_NAMES:%=$(PUBLIC)/%.so.$(VERSION))

# $(call put,MODE,FILES,FOLDER)
put = mkdir -p '$(DESTDIR)$(3)' && $(INSTALL) -m $(1) $(2) '$(DESTDIR)$(3)'
# $(call take,FILES,FOLDER)
take = rm -f $(foreach name,$(notdir $(1)),'$(DESTDIR)$(2)/$(name)')
# $(call fill,TEMPLATES,FOLDER,ESCAPE): ESCAPE goes before each space in a value.
fill = mkdir -p '$(DESTDIR)$(2)' && for template in $(1); do \
    file='$(DESTDIR)$(2)'/$$(basename $$template); \
    sed $(foreach key,$(TEMPLATE_KEYS), \
        -e 's|@$(key)@|$(subst $(SPACE),$(3)$(SPACE),$(subst &,\&,$($(key))))|g') \
        $$template.in >"$$file" && chmod 644 "$$file" || exit; done
TEMPLATE_KEYS = PREFIX BINDIR INCLUDEDIR LIBDIR PC_INCLUDEDIR PC_LIBDIR VERSION MAJOR POINTER_SIZE
SPACE := $(subst ,, )
# $(call from_prefix,FOLDER) spells a leading PREFIX as ${prefix}, which pkg-config can redefine.
# patsubst would split a path at its spaces, so a | marks the start.
from_prefix = $(subst |,,$(subst |$(PREFIX)/,$${prefix}/,|$(1)))
PC_INCLUDEDIR = $(call from_prefix,$(INCLUDEDIR))
PC_LIBDIR = $(call from_prefix,$(LIBDIR))
POINTER_SIZE = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E -x c /dev/null | \
    sed -n 's/^.define __SIZEOF_POINTER__ //p')
check_folders = $(foreach key,BINDIR INCLUDEDIR LIBDIR MANDIR DOCDIR, \
    $(if $(filter /%,$(firstword $($(key)))),, \
        $(error $(key) is $($(key)): PREFIX and the other folders must start with /)))

install-programs: all $(MAN_PAGES)
	$(check_folders)
	$(call put,755,$(PROGRAM_NAMES:%=$(BUILD)/%),$(BINDIR))
	$(call put,644,$(MAN_PAGES),$(MANDIR)/man1)
	+$(if $(HAS_SDL),$(MAKE) $(IN_PARALLEL) install-walk,echo 'hullwalk: skipped, as there is no SDL2')

install:
	$(check_folders)
	$(MAKE) $(IN_PARALLEL) installable
	$(MAKE) install-programs
	$(call put,644,$(PUBLIC_HEADERS),$(INCLUDEDIR))
	$(call put,644,$(LIBRARY_NAMES:%=$(PUBLIC)/%.a),$(LIBDIR))
	$(call put,755,$(LIBRARY_NAMES:%=$(PUBLIC)/%.so.$(VERSION)),$(LIBDIR))
	cd '$(DESTDIR)$(LIBDIR)' && for name in $(LIBRARY_NAMES); do \
	    ln -sf $$name.so.$(VERSION) $$name.so.$(MAJOR) && ln -sf $$name.so.$(MAJOR) $$name.so || exit; \
	done
	$(call fill,$(PKGCONFIG_FILES:%=packaging/%),$(LIBDIR)/pkgconfig,\\)
	$(call fill,$(CMAKE_FILES:%=packaging/%),$(LIBDIR)/cmake/hull)
	$(call put,644,$(CMAKE_MODULES),$(LIBDIR)/cmake/hull)
	$(call fill,man/hull.3,$(MANDIR)/man3)
	$(call put,644,$(MANUAL),$(DOCDIR))
	$(if $(MANUAL_IMAGES),$(call put,644,$(MANUAL_IMAGES),$(DOCDIR)/images))
	echo 'Installed mapcc $(VERSION) under $(DESTDIR)$(PREFIX)'

uninstall:
	$(check_folders)
	$(call take,$(PROGRAM_NAMES) hullwalk,$(BINDIR))
	$(call take,$(MAN_PAGES) hullwalk.1,$(MANDIR)/man1)
	$(call take,hull.3,$(MANDIR)/man3)
	$(call take,$(PUBLIC_HEADERS),$(INCLUDEDIR))
	$(call take,$(foreach end,a so so.$(MAJOR) so.$(VERSION),$(LIBRARY_NAMES:%=%.$(end))),$(LIBDIR))
	$(call take,$(PKGCONFIG_FILES),$(LIBDIR)/pkgconfig)
	$(call take,$(CMAKE_FILES) $(CMAKE_MODULES),$(LIBDIR)/cmake/hull)
	$(call take,$(MANUAL),$(DOCDIR))
	$(call take,$(MANUAL_IMAGES),$(DOCDIR)/images)
	rmdir '$(DESTDIR)$(LIBDIR)/cmake/hull' '$(DESTDIR)$(DOCDIR)/images' '$(DESTDIR)$(DOCDIR)' \
	    2>/dev/null || :

# ---- The source archive, and the runtime as two files ----

DIST = $(BUILD)/dist
DROP_IN = $(DIST)/hull.c $(DIST)/hull.h
ARCHIVE = $(DIST)/mapcc-$(VERSION).tar.gz
DIST_CONTENTS = $(wildcard Makefile CMakeLists.txt *.md .ci .clang-format .clang-tidy .gitignore \
    docs man mapcc maps mk packaging scripts src tests tools)
AMALGAMATE = mkdir -p $(@D) && awk -v version=$(VERSION) -f scripts/amalgamate.awk

.PHONY: dist drop-in test-install

$(DIST)/hull.h: $(RUNTIME_HEADERS) scripts/amalgamate.awk
	$(AMALGAMATE) -v part=header $(RUNTIME_HEADERS) >$@

$(DIST)/hull.c: $(wildcard src/*.[ch] src/*/*.[ch]) scripts/amalgamate.awk
	$(AMALGAMATE) -v part=source $(sort $(RUNTIME_SOURCES)) >$@

drop-in: $(DROP_IN)
	printf 'Wrote %s\n' $^

# Sorted, with fixed times and owners, so that the same files always make the same archive.
dist: drop-in
	tar -cf $(ARCHIVE:.gz=) --sort=name --mtime=@$${SOURCE_DATE_EPOCH:-946684800} --owner=0 \
	    --group=0 --numeric-owner --mode=u+rw,go=rX --exclude='maps/*.hull' --exclude='*.pts' \
	    --exclude='*.lin' --exclude='*~' --transform='s|^|mapcc-$(VERSION)/|' $(DIST_CONTENTS)
	gzip -9nf $(ARCHIVE:.gz=)
	echo 'Wrote $(ARCHIVE)'

test-install: dist
	+MAKE='$(MAKE)' sh tests/install/run.sh $(DIST) $(VERSION)
