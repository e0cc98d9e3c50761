# cmake -DNM=... -DOBJCOPY=... -DARCHIVE=libmapcc.a -DLIST=scratch.txt -P prefix-names.cmake
# Puts mapcc_private_ before each of the archive's own global names that has no prefix.
cmake_minimum_required(VERSION 3.21...3.31)

execute_process(COMMAND "${NM}" -g --defined-only "${ARCHIVE}" OUTPUT_VARIABLE listing
    COMMAND_ERROR_IS_FATAL ANY)
# Lines read "ADDRESS KIND NAME". Names that the C compiler made up start with a dot or a _.
string(REGEX MATCHALL " [BCDGRST] [a-z][A-Za-z0-9_]*" symbols "${listing}")
list(FILTER symbols EXCLUDE REGEX "^ . (mapcc|hull)_")
list(TRANSFORM symbols REPLACE "^ . (.+)$" "\\1 mapcc_private_\\1\n")
list(REMOVE_DUPLICATES symbols)
if(symbols)
    file(WRITE "${LIST}" ${symbols})
    execute_process(COMMAND "${OBJCOPY}" "--redefine-syms=${LIST}" "${ARCHIVE}"
        COMMAND_ERROR_IS_FATAL ANY)
endif()
