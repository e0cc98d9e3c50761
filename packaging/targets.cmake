# For CMakeLists.txt: how its targets are made. The variables set here end with our folder's scope,
# and every flag is private, so none of this reaches the game.

# A game's settings for its own code, which ours would inherit.
set_directory_properties(PROPERTIES LINK_LIBRARIES "")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_C_CLANG_TIDY "")
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" config)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
endforeach()
if(BUILD_SHARED_LIBS OR NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# With no build type CMake does not optimise. This goes first, so that a game's own -O wins.
get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(NOT CMAKE_BUILD_TYPE AND NOT is_multi_config AND NOT MSVC)
    string(PREPEND CMAKE_C_FLAGS "-O2 ")
endif()

# These flags follow the game's, and undo those that would change results. Inside a game warnings
# are off, since its -Werror and its choice of warnings are meant for its own code.
function(_hull_set_flags target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /w
            $<IF:$<C_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/GL->)
        return()
    endif()
    set(warnings -w)
    if(PROJECT_IS_TOP_LEVEL)
        _hull_read_setting(warnings WARNINGS)
    endif()
    _hull_read_setting(required REQUIRED_CFLAGS)
    _hull_read_setting(for_libraries LIBRARY_CFLAGS)
    # CMake keeps only the first of a repeated option, which may be the game's. A group is kept.
    list(JOIN required " " required)
    target_compile_options(${target} PRIVATE ${warnings} "SHELL:-fno-fast-math ${required}"
        ${for_libraries})
    # Linking with -ffast-math or -Ofast adds start-up code that flushes subnormal numbers to zero.
    # Only a later -O undoes -Ofast.
    target_link_options(${target} PRIVATE "SHELL:-O2 -fno-fast-math -fno-unsafe-math-optimizations")
    if(MINGW)
        # Thread-local storage would otherwise need libgcc's DLL beside ours.
        target_link_options(${target} PRIVATE -static-libgcc)
    endif()
endfunction()

# _hull_add_libraries(NAME SOURCE...) makes hull::NAME_static, and hull::NAME, which is shared under
# BUILD_SHARED_LIBS. The targets behind them are hull_NAME_objects, _static and _shared.
function(_hull_add_libraries name)
    set(stem hull_${name})
    add_library(${stem}_objects OBJECT ${ARGN})
    _hull_set_flags(${stem}_objects)
    set(objects $<TARGET_OBJECTS:${stem}_objects>)
    if(XCODE)
        # It makes no library of objects alone.
        file(CONFIGURE OUTPUT "${generated}/empty.c" CONTENT "typedef int hull_nothing;\n")
        list(APPEND objects "${generated}/empty.c")
    endif()

    add_library(${stem}_static STATIC ${objects})
    # With MSVC, the DLL's import library is NAME.lib.
    set_target_properties(${stem}_static PROPERTIES OUTPUT_NAME ${name}$<$<BOOL:${MSVC}>:_static>)
    set(kinds static)

    if(BUILD_SHARED_LIBS)
        if(WIN32)
            # Code for a DLL is marked for export, so it is compiled apart.
            add_library(${stem}_shared SHARED ${ARGN})
            target_compile_definitions(${stem}_shared PRIVATE "HULL_API=__declspec(dllexport)")
        else()
            add_library(${stem}_shared SHARED ${objects})
        endif()
        _hull_set_flags(${stem}_shared)
        set_target_properties(${stem}_shared PROPERTIES OUTPUT_NAME ${name}
            VERSION ${hull_VERSION} SOVERSION ${hull_VERSION_MAJOR})
        list(APPEND kinds shared)
    endif()

    foreach(kind IN LISTS kinds)
        target_include_directories(${stem}_${kind} SYSTEM INTERFACE "${generated}/include")
    endforeach()
    list(GET kinds -1 usual_kind)
    add_library(hull::${name} ALIAS ${stem}_${usual_kind})
    add_library(hull::${name}_static ALIAS ${stem}_static)
endfunction()

# Writes the table that mapcc/rules/games.h declares, as the Makefile's rule for games.c does.
function(_hull_embed_games output)
    _hull_find_files(files GAME_FILES)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(arrays "")
    set(rows "")
    foreach(file IN LISTS files)
        string(REGEX REPLACE "^mapcc/games/(.*)\\.rules$" "\\1" name "${file}")
        string(MAKE_C_IDENTIFIER "rules_of_${name}" array)
        file(READ "${PROJECT_SOURCE_DIR}/${file}" bytes HEX)
        string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
        string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
        string(APPEND rows "{\"${name}\", ${array}},\n")
    endforeach()
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "rules/games.h"
@arrays@const builtin_rules builtin_rules_files[] = {
@rows@{0, 0}};
]])
endfunction()

# Finding Assimp is not enough: it may be for another target, or need libraries of its own.
function(_hull_can_link_assimp result)
    set(${result} OFF PARENT_SCOPE)
    if(HULL_ASSIMP_INCLUDE_DIR AND HULL_ASSIMP_LIBRARY)
        file(CONFIGURE OUTPUT "${generated}/assimp.c" CONTENT
            "#include <assimp/cimport.h>\nint main(void) { return !aiGetErrorString(); }\n")
        set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
        if(NOT MSVC)
            string(APPEND CMAKE_C_FLAGS " -w")
        endif()
        try_compile(HULL_ASSIMP_LINKS "${generated}/assimp" "${generated}/assimp.c"
            CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${HULL_ASSIMP_INCLUDE_DIR}"
            LINK_LIBRARIES "${HULL_ASSIMP_LIBRARY}")
        set(${result} ${HULL_ASSIMP_LINKS} PARENT_SCOPE)
    endif()
endfunction()
