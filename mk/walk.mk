# hullwalk, which is optional as it needs SDL2 and OpenGL. `make walk` opens the sample level, or
# MAP=level.map with WALK_FLAGS. `make test-walk` drives the window, and needs Xvfb and Python too.
# SDL=no builds as if SDL2 were missing.

PKG_CONFIG ?= pkg-config
SDL_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags sdl2 gl 2>/dev/null))
SDL_LIBS ?= $(shell $(PKG_CONFIG) --libs sdl2 gl 2>/dev/null)
# Only recipes ask, and they ask $(CC), which may be a cross compiler that cannot use this SDL2.
HAS_SDL = $(if $(filter no,$(SDL)),,$(shell mkdir -p $(BUILD) && \
    echo 'int main(void) { return !SDL_GetError() || !glGetError(); }' | \
    $(CC) $(CPPFLAGS) $(SDL_CFLAGS) -include SDL.h -include SDL_opengl.h -x c - $(LDFLAGS) \
    $(SDL_LIBS) -o $(BUILD)/sdl.probe 2>/dev/null && echo yes))

# The game needs neither, so `make test` tests it everywhere.
WALK_GAME_SOURCES = $(wildcard tools/hullwalk/game/*.c)
WALK_WINDOW_SOURCES = $(wildcard tools/hullwalk/*.c)

.PHONY: walk test-walk install-walk sdl-is-installed

sdl-is-installed:
	[ -n '$(HAS_SDL)' ] || { printf '%s\n' >&2 \
	    'hullwalk needs SDL2, OpenGL and pkg-config. Install them, then run make again:' \
	    '  Debian, Ubuntu   apt-get install libsdl2-dev libgl-dev pkgconf' \
	    '  Fedora           dnf install SDL2-devel mesa-libGL-devel pkgconf' \
	    '  Arch             pacman -S sdl2 libglvnd pkgconf'; exit 1; }

NEEDING_SDL = $(call objects,$(WALK_WINDOW_SOURCES)) $(WALK_WINDOW_SOURCES:%=tidy/%)
$(NEEDING_SDL): | sdl-is-installed
$(NEEDING_SDL): private INCLUDES += $(SDL_CFLAGS)

$(BUILD)/hullwalk: $(call objects,$(WALK_WINDOW_SOURCES) $(WALK_GAME_SOURCES)) $(LIBRARIES)
	$(LINK) $^ $(SDL_LIBS) $(LDLIBS) -o $@

walk: sdl-is-installed
	$(MAKE) $(IN_PARALLEL) $(BUILD)/hullwalk
	$(BUILD)/hullwalk $(WALK_FLAGS) "$(or $(MAP),maps/sample.map)"

$(PUBLIC)/hullwalk.1: $(BUILD)/hullwalk

install-walk: $(BUILD)/hullwalk $(PUBLIC)/hullwalk.1
	$(call put,755,$(BUILD)/hullwalk,$(BINDIR))
	$(call put,644,$(PUBLIC)/hullwalk.1,$(MANDIR)/man1)

# Without -noreset the server restarts after each test, and may turn the next one away.
test-walk: $(BUILD)/hullwalk
	SDL_VIDEODRIVER=x11 xvfb-run -a -s '-noreset -screen 0 1024x768x24' \
	    timeout 600 python3 tests/tools/walk/window.py $<
