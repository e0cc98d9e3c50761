# For games that take this project with FetchContent or add_subdirectory; see docs/install.md.
# It gives what the installed package does: hull::hull, hull::hull_static, hull::mapcc,
# hull::mapcc_static, hull::compiler and hull_bake. To work on the project, use make.
#
# The sources and flags are read from the Makefile, and the version from src/hull.h.
cmake_minimum_required(VERSION 3.21...3.31)

file(REAL_PATH "${CMAKE_CURRENT_SOURCE_DIR}" real_source_dir)
file(REAL_PATH "${CMAKE_CURRENT_BINARY_DIR}" real_binary_dir)
if(real_source_dir STREQUAL real_binary_dir)
    message(FATAL_ERROR "Building in ${real_source_dir} would overwrite its Makefile. Remove "
        "CMakeCache.txt and CMakeFiles, and build in another folder: cmake -B build")
endif()

# With a VERSION here, a game that states none would get ours as its CMAKE_PROJECT_VERSION.
project(hull LANGUAGES C)

option(HULL_DOWNLOAD_STB "If the compiler is built and stb is missing, fetch Debian's package" ON)
set(HULL_ASSIMP AUTO CACHE STRING "Whether the mapcc program links Assimp: AUTO, ON or OFF")
set_property(CACHE HULL_ASSIMP PROPERTY STRINGS AUTO ON OFF)

include(packaging/read-makefile.cmake)
include(packaging/targets.cmake)
include(packaging/hull-bake.cmake)

file(STRINGS src/hull.h version REGEX "^#define HULL_VERSION \"")
string(REGEX MATCH "([0-9]+)\\.[0-9]+\\.[0-9]+" hull_VERSION "${version}")
set(hull_VERSION_MAJOR "${CMAKE_MATCH_1}")
set_property(GLOBAL PROPERTY HULL_VERSION "${hull_VERSION}")

# Apart from what make writes, as both may be given the folder build/.
set(generated "${PROJECT_BINARY_DIR}/cmake")
foreach(kind ARCHIVE LIBRARY RUNTIME)
    if(NOT CMAKE_${kind}_OUTPUT_DIRECTORY)
        set(CMAKE_${kind}_OUTPUT_DIRECTORY "${generated}")
    endif()
endforeach()

# A game sees copies of the public headers. With src/ on its path, its own "scene/scene.h" could
# turn out to be ours.
_hull_find_files(headers RUNTIME_HEADER_FILES MAPCC_HEADER_FILES)
foreach(header IN LISTS headers)
    cmake_path(GET header FILENAME name)
    configure_file("${header}" "${generated}/include/${name}" COPYONLY)
endforeach()

# ---- The runtime ----

_hull_find_files(runtime_sources RUNTIME_FILES)
_hull_add_libraries(hull ${runtime_sources})
set(system_libraries "")
if(UNIX AND NOT EMSCRIPTEN)
    _hull_read_setting(system_libraries LDLIBS)
    target_link_libraries(hull_hull_static INTERFACE ${system_libraries})
endif()

# ---- The compiler, as a library ----

_hull_find_files(compiler_sources MAPCC_FILES)
_hull_find_files(program_sources CLI_FILES PROGRAM_BASE_FILES)
list(REMOVE_ITEM compiler_sources ${program_sources})
_hull_embed_games("${generated}/games.c")

_hull_add_libraries(mapcc ${compiler_sources} "${generated}/games.c")
target_link_libraries(hull_mapcc_static INTERFACE hull_hull_static)

# As in the installed library, names such as file_read must not clash with an editor's own.
if(CMAKE_NM AND CMAKE_OBJCOPY AND NOT APPLE AND NOT MSVC AND NOT EMSCRIPTEN)
    add_custom_command(TARGET hull_mapcc_static POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
            "-DARCHIVE=$<TARGET_FILE:hull_mapcc_static>" "-DLIST=${generated}/names$<CONFIG>.txt"
            -P "${PROJECT_SOURCE_DIR}/packaging/prefix-names.cmake")
endif()

if(BUILD_SHARED_LIBS)
    target_link_libraries(hull_hull_shared PRIVATE ${system_libraries})
    # The compiler uses parts of the runtime that are not public, so it takes private copies.
    target_link_libraries(hull_mapcc_shared PRIVATE hull_hull_static INTERFACE hull_hull_shared)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_link_options(hull_mapcc_shared PRIVATE LINKER:--exclude-libs,ALL)
    endif()
endif()

# ---- The mapcc program ----

add_executable(hull_compiler ${program_sources} $<TARGET_OBJECTS:hull_mapcc_objects>)
add_executable(hull::compiler ALIAS hull_compiler)
set_target_properties(hull_compiler PROPERTIES OUTPUT_NAME mapcc)
target_link_libraries(hull_compiler PRIVATE hull_hull_static)
_hull_set_flags(hull_compiler)

# The manifest makes its paths UTF-8. It is a target of its own, as windres takes no C flags.
if(MINGW)
    enable_language(RC)
    add_library(hull_manifest OBJECT mapcc/base/utf8.rc)
    target_link_libraries(hull_compiler PRIVATE hull_manifest)
endif()

if(HULL_ASSIMP)
    find_path(HULL_ASSIMP_INCLUDE_DIR assimp/cimport.h)
    find_library(HULL_ASSIMP_LIBRARY assimp)
    mark_as_advanced(HULL_ASSIMP_INCLUDE_DIR HULL_ASSIMP_LIBRARY)
    _hull_can_link_assimp(has_assimp)
    string(TOUPPER "${HULL_ASSIMP}" choice)
    if(has_assimp)
        target_compile_definitions(hull_compiler PRIVATE MAPCC_WITH_ASSIMP)
        target_include_directories(hull_compiler SYSTEM PRIVATE "${HULL_ASSIMP_INCLUDE_DIR}")
        target_link_libraries(hull_compiler PRIVATE "${HULL_ASSIMP_LIBRARY}")
    elseif(NOT choice STREQUAL "AUTO")
        message(FATAL_ERROR "HULL_ASSIMP is ${HULL_ASSIMP}, but Assimp cannot be linked. "
            "On Debian: apt-get install libassimp-dev")
    endif()
endif()

# ---- stb. Only building the compiler can fail for want of it, so the runtime needs none. ----

get_directory_property(game_include_dirs INCLUDE_DIRECTORIES)
# The headers suit any target, so a cross build may use the host's.
find_path(HULL_STB_DIR stb_ds.h HINTS ${game_include_dirs} PATHS /usr/include PATH_SUFFIXES stb
    CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder that holds stb_ds.h and stb_image.h")
if(FETCHCONTENT_FULLY_DISCONNECTED)
    set(HULL_DOWNLOAD_STB OFF)
endif()
set(stb_copies "${generated}/stb/include/stb/stb_ds.h" "${generated}/stb/include/stb/stb_image.h")
set(stb_originals "")
if(EXISTS "${HULL_STB_DIR}/stb_ds.h" AND EXISTS "${HULL_STB_DIR}/stb_image.h")
    set(stb_originals "${HULL_STB_DIR}/stb_ds.h" "${HULL_STB_DIR}/stb_image.h")
endif()
add_custom_command(OUTPUT ${stb_copies} DEPENDS ${stb_originals} COMMENT "Finding stb" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DSTB_DIR=${HULL_STB_DIR}" "-DFOLDER=${generated}/stb"
        "-DMAY_DOWNLOAD=${HULL_DOWNLOAD_STB}" "-DCC=${CMAKE_C_COMPILER} ${CMAKE_C_FLAGS}"
        -P "${PROJECT_SOURCE_DIR}/packaging/get-stb.cmake")
add_custom_target(hull_stb DEPENDS ${stb_copies})

_hull_read_setting(include_dirs INCLUDE_FOLDERS)
# SYSTEM quietens stb's warnings. Inside a game it would put our copy behind the game's own.
set(stb_kind "")
if(PROJECT_IS_TOP_LEVEL)
    set(stb_kind SYSTEM)
endif()
foreach(target hull_mapcc_objects hull_mapcc_shared hull_compiler)
    if(TARGET ${target})
        add_dependencies(${target} hull_stb)
        target_include_directories(${target} BEFORE PRIVATE ${include_dirs})
        target_include_directories(${target} ${stb_kind} BEFORE PRIVATE "${generated}/stb/include")
    endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    install(CODE [[message(FATAL_ERROR "Install with `make install`; see docs/install.md")]])
else()
    # A target is then built only if the game uses it.
    get_directory_property(targets BUILDSYSTEM_TARGETS)
    set_target_properties(${targets} PROPERTIES EXCLUDE_FROM_ALL ON FOLDER hull)
endif()
