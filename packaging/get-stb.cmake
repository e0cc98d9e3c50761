# cmake -DSTB_DIR=... -DFOLDER=... -DMAY_DOWNLOAD=ON -DCC=cc -P get-stb.cmake
# Puts the compiler's two stb headers in FOLDER/include/stb, or says what to install. With copies,
# STB_DIR may have any name, and the headers around it stay off the include path.
cmake_minimum_required(VERSION 3.21...3.31)

set(headers stb_ds.h stb_image.h)
set(copies "${FOLDER}/include/stb")

if(NOT STB_DIR AND MAY_DOWNLOAD)
    find_program(shell sh)
    find_program(apt apt-get)
    if(shell AND apt)
        message(STATUS "stb was not found: trying Debian's libstb-dev")
        set(ENV{CC} "${CC}")
        execute_process(COMMAND "${shell}" "${CMAKE_CURRENT_LIST_DIR}/../scripts/find_dependency.sh"
            stb "${FOLDER}/download" OUTPUT_QUIET ERROR_QUIET)
        # It downloads nothing if stb has been installed since the build was configured.
        find_path(found stb_ds.h PATHS "${FOLDER}/download/include/stb" /usr/include/stb
            NO_DEFAULT_PATH)
        set(STB_DIR "${found}")
        if(STB_DIR)
            message(STATUS "Using stb from ${STB_DIR}")
        else()
            message(STATUS "Could not download stb: see ${FOLDER}/download/stb.log")
        endif()
    endif()
endif()

file(MAKE_DIRECTORY "${copies}")
foreach(header IN LISTS headers)
    if(NOT EXISTS "${STB_DIR}/${header}")
        message(FATAL_ERROR "The map compiler needs stb, and ${header} was not found "
            "(HULL_STB_DIR is ${STB_DIR}). Install it, then run cmake again:\n"
            "  Debian, Ubuntu   apt-get install libstb-dev\n"
            "  Fedora           dnf install stb-devel\n"
            "  Arch             pacman -S stb\n"
            "  Elsewhere        -DHULL_STB_DIR=/folder/with/the/headers\n"
            "To bake with a mapcc that is already built, set HULL_MAPCC to its path instead.")
    endif()
    # Not file(COPY), which keeps the time: an older stb would then not cause a rebuild.
    file(READ "${STB_DIR}/${header}" text)
    file(WRITE "${copies}/${header}" "${text}")
endforeach()
