cmake_minimum_required(VERSION 3.13)
project(game C)

find_package(hull 1.0 REQUIRED)

add_custom_command(OUTPUT level.hull DEPENDS level.map
    COMMAND hull::compiler "${CMAKE_CURRENT_SOURCE_DIR}/level.map" -o level.hull)
add_custom_target(levels ALL DEPENDS level.hull)

foreach(library hull hull_static mapcc mapcc_static)
    add_executable(game_${library} game.c)
    target_link_libraries(game_${library} PRIVATE hull::${library})
endforeach()
target_compile_definitions(game_mapcc PRIVATE WITH_COMPILER)
target_compile_definitions(game_mapcc_static PRIVATE WITH_COMPILER)
