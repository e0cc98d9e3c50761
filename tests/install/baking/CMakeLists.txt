# A game in C++ alone, with settings that the library must withstand. It takes the library from
# the git repository HULL_URL, or else from an install. cmake.sh drives it.
cmake_minimum_required(VERSION 3.14)
project(game CXX)

option(WITH_MAPS "Bake maps" ON)
option(WITH_EDITOR "Link the compiler" OFF)

set(CMAKE_C_STANDARD 90)
set(CMAKE_UNITY_BUILD ON)
add_compile_options(-flto -Werror -Wall -Wpadded)
add_link_options(-flto -ffast-math)
add_library(fast_math INTERFACE)
target_compile_options(fast_math INTERFACE -ffast-math)
link_libraries(fast_math)

if(HULL_URL)
    include(FetchContent)
    FetchContent_Declare(hull GIT_REPOSITORY "${HULL_URL}" GIT_TAG release)
    FetchContent_MakeAvailable(hull)
else()
    find_package(hull 1.0 REQUIRED)
endif()

# Names that a game may want for itself.
add_custom_target(hull)
add_custom_target(mapcc)
if(CMAKE_PROJECT_VERSION OR CMAKE_BUILD_TYPE OR CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    message(FATAL_ERROR "The library has changed the game's settings")
endif()

function(add_game name library)
    add_executable(${name} game.cpp ${ARGN})
    target_compile_options(${name} PRIVATE -Wno-padded)
    target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_game(game hull::hull)

if(WITH_MAPS)
    hull_bake(levels MAPS level.map "maps/the yard.map" OUTPUTS_VARIABLE hulls
        OPTIONS --rules "my game.rules" --search props ${MORE_OPTIONS} DEPENDS notes.txt)
    file(GENERATE OUTPUT "hulls$<CONFIG>.txt" CONTENT "$<JOIN:${hulls},\n>\n")
    hull_bake(unwanted MAPS missing.map OUTPUT_DIRECTORY data EXCLUDE_FROM_ALL)

    hull_bake(built_in MAPS level.map C_ARRAY level OUTPUT_DIRECTORY "arrays/$<CONFIG>")
    add_game(game_built_in "hull::hull_static;built_in")
    target_compile_definitions(game_built_in PRIVATE WITH_ARRAY)
endif()

if(WITH_EDITOR)
    foreach(library mapcc mapcc_static)
        add_game(game_${library} hull::${library} own_names.cpp)
        target_compile_definitions(game_${library} PRIVATE WITH_COMPILER)
    endforeach()
endif()
