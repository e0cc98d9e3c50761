# For CMakeLists.txt: reads the settings at the top of the Makefile, so that there is one copy.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Makefile)

# Sets `result` to the words of the line "NAME = words".
function(_hull_read_setting result name)
    file(READ "${PROJECT_SOURCE_DIR}/Makefile" text)
    string(REGEX REPLACE "\\\\\r?\n" " " text "${text}")
    string(REGEX MATCHALL "\n${name} *[:+?]?=[^\r\n]*" lines "${text}")
    if(NOT lines MATCHES "^\n${name} = ([^$#\n]+)$")
        message(FATAL_ERROR "The Makefile must set ${name} once, to plain words")
    endif()
    string(REGEX MATCHALL "[^ \t]+" words "${CMAKE_MATCH_1}")
    set(${result} "${words}" PARENT_SCOPE)
endfunction()

# Sets `result` to the files that match the patterns in the named settings.
function(_hull_find_files result)
    # The root's own name is not a pattern.
    string(REGEX REPLACE "[][*?]" "[\\0]" root "${PROJECT_SOURCE_DIR}")
    set(files "")
    foreach(name IN LISTS ARGN)
        _hull_read_setting(patterns ${name})
        foreach(pattern IN LISTS patterns)
            file(GLOB found CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${root}/${pattern}")
            # Make's wildcards skip hidden files, such as an editor's.
            list(FILTER found EXCLUDE REGEX "/\\.")
            list(APPEND files ${found})
        endforeach()
    endforeach()
    set(${result} "${files}" PARENT_SCOPE)
endfunction()
