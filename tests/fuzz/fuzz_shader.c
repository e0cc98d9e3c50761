/* A script, read as Quake 3's or as Doom 3's, for a map that uses it. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"in.shader"};
    fuzz_compile(FUZZ_LITERAL("{ \"classname\" \"worldspawn\"\n" FUZZ_BOX("a/b", "a/c") "}\n"),
                 (fuzz_text){(const char *)data, size},
                 (mapcc_options){
                     .game = size % 2 ? "quake3" : "doom3", .shaders = {paths, 1}, .no_bsp = true});
    return 0;
}
