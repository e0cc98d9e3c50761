# hull_bake(<target> MAPS <map>... [OPTIONS <mapcc option>...] [OUTPUT_DIRECTORY <folder>]
#           [OUTPUTS_VARIABLE <variable>] [DEPENDS <file or target>...] [C_ARRAY <name>]
#           [EXCLUDE_FROM_ALL])
#
# Adds a target that bakes each NAME.map to NAME.hull, and again when a file that it read changes.
# See docs/install.md. The name and the arguments are released API.

# The installed libraries serve older versions too.
if(CMAKE_VERSION VERSION_LESS 3.21)
    function(hull_bake)
        message(FATAL_ERROR "hull_bake needs CMake 3.21 or later")
    endfunction()
    return()
endif()

# The functions keep these policies, whichever the game has chosen.
cmake_policy(VERSION 3.21...3.31)

# Sets `result` to the target or the path of a mapcc that runs on the machine that builds.
function(_hull_choose_mapcc result)
    if(NOT HULL_MAPCC AND NOT CMAKE_CROSSCOMPILING)
        set(${result} hull::compiler PARENT_SCOPE)
        return()
    endif()
    find_program(HULL_MAPCC mapcc NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH
        DOC "The mapcc program that hull_bake runs")
    if(NOT HULL_MAPCC)
        message(FATAL_ERROR "hull_bake: a cross build needs a mapcc that runs on this machine. "
            "Put one on the PATH, or give -DHULL_MAPCC=/path/to/mapcc")
    endif()
    execute_process(COMMAND "${HULL_MAPCC}" --version OUTPUT_VARIABLE answer ERROR_QUIET)
    if(NOT IS_ABSOLUTE "${HULL_MAPCC}" OR NOT answer MATCHES "^mapcc ([0-9.]+)")
        message(FATAL_ERROR "hull_bake: HULL_MAPCC must be the full path of a mapcc that runs on "
            "this machine, not ${HULL_MAPCC}")
    endif()
    get_property(runtime_version GLOBAL PROPERTY HULL_VERSION)
    if(CMAKE_MATCH_1 VERSION_GREATER runtime_version)
        message(WARNING "hull_bake: ${HULL_MAPCC} is version ${CMAKE_MATCH_1}, so the runtime, "
            "which is ${runtime_version}, may not load what it bakes")
    endif()
    set(${result} "${HULL_MAPCC}" PARENT_SCOPE)
endfunction()

# Checks the arg_ variables of the hull_bake that calls it.
function(_hull_check_bake_arguments)
    list(LENGTH arg_MAPS map_count)
    list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES OPTIONS DEPENDS)
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "hull_bake: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(map_count EQUAL 0)
        message(FATAL_ERROR "hull_bake: MAPS must name at least one map")
    elseif(arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "hull_bake: no value follows ${arg_KEYWORDS_MISSING_VALUES}")
    elseif(DEFINED arg_C_ARRAY AND map_count GREATER 1)
        message(FATAL_ERROR "hull_bake: C_ARRAY takes one map")
    endif()
    # These would move the files that the build waits for, write none, or never finish.
    set(refused "output|depfile|c-array|watch|print-rules|help|version")
    foreach(option IN LISTS arg_OPTIONS)
        if(option MATCHES "^(-q?[oh]|--(${refused})(=|$))")
            message(FATAL_ERROR "hull_bake: OPTIONS cannot hold ${option}. "
                "OUTPUT_DIRECTORY and C_ARRAY choose what is written.")
        endif()
    endforeach()
endfunction()

# Two rules for one file would lose one of the maps.
function(_hull_claim_output output map)
    get_property(earlier GLOBAL PROPERTY "HULL_MAP_OF_${output}")
    if(earlier)
        message(FATAL_ERROR "hull_bake: both ${earlier} and ${map} would be baked to ${output}. "
            "Give each a hull_bake with its own OUTPUT_DIRECTORY.")
    endif()
    set_property(GLOBAL PROPERTY "HULL_MAP_OF_${output}" "${map}")
endfunction()

# A full path makes messages that an IDE can follow. But mapcc puts no path with brackets in a
# depfile, so under a folder such as "Games (old)" it gets the path from there.
function(_hull_name_for_mapcc result map)
    cmake_path(IS_PREFIX CMAKE_CURRENT_SOURCE_DIR "${map}" is_inside)
    if(is_inside AND CMAKE_CURRENT_SOURCE_DIR MATCHES "[][()]")
        cmake_path(RELATIVE_PATH map)
        string(PREPEND map "./")
    endif()
    set(${result} "${map}" PARENT_SCOPE)
endfunction()

function(hull_bake target)
    cmake_parse_arguments(arg "EXCLUDE_FROM_ALL" "OUTPUT_DIRECTORY;OUTPUTS_VARIABLE;C_ARRAY"
        "MAPS;OPTIONS;DEPENDS" ${ARGN})
    _hull_check_bake_arguments()
    _hull_choose_mapcc(mapcc)

    # By default, where CMake puts this folder's programs.
    set(config_folder "")
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(is_multi_config)
        set(config_folder "$<CONFIG>")
    endif()
    if(NOT DEFINED arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY "${config_folder}")
    endif()
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${arg_OUTPUT_DIRECTORY}" OUTPUT_VARIABLE folder)
    set(private_stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}")
    cmake_path(APPEND depfile_folder "${private_stem}.hulls" ${config_folder})

    set(extension .hull)
    if(DEFINED arg_C_ARRAY)
        list(APPEND arg_OPTIONS --c-array "${arg_C_ARRAY}")
        # The source is good C and good C++, and a game may have enabled only one of them.
        set(extension .hull.cpp)
        if(CMAKE_C_COMPILER_LOADED)
            set(extension .hull.c)
        endif()
    endif()

    set(outputs "")
    foreach(map IN LISTS arg_MAPS)
        cmake_path(ABSOLUTE_PATH map NORMALIZE)
        cmake_path(GET map STEM LAST_ONLY name)
        cmake_path(SET output NORMALIZE "${folder}/${name}${extension}")
        set(depfile "${depfile_folder}/${name}.d")
        _hull_claim_output("${output}" "${map}")
        _hull_name_for_mapcc(input "${map}")
        add_custom_command(OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" "${depfile_folder}"
            COMMAND "${mapcc}" "${input}" -o "${output}" --depfile "${depfile}" ${arg_OPTIONS}
            COMMAND "${CMAKE_COMMAND}" "-DDEPFILE=${depfile}" "-DBASE=${CMAKE_CURRENT_SOURCE_DIR}"
                "-DMERGED=${private_stem}.dir/compiler_depend.internal"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hull-depfile.cmake"
            DEPENDS "${map}" "${mapcc}" ${arg_DEPENDS}
            DEPFILE "${depfile}"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            COMMENT "Baking ${name}${extension}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()

    if(DEFINED arg_C_ARRAY)
        add_library(${target} STATIC ${outputs})
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    else()
        add_custom_target(${target} ALL DEPENDS ${outputs})
    endif()
    if(arg_EXCLUDE_FROM_ALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(DEFINED arg_OUTPUTS_VARIABLE)
        set(${arg_OUTPUTS_VARIABLE} "${outputs}" PARENT_SCOPE)
    endif()
endfunction()
