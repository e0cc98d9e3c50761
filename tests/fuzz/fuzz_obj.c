/* A mesh, placed in a map as triangles and as a convex hull, and baked. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_compile(
        FUZZ_LITERAL("{ \"classname\" \"worldspawn\" }\n"
                     "{ \"classname\" \"misc_model\" \"_collision_mesh\" \"in.obj\"\n"
                     "\"origin\" \"1 2 3\" \"angle\" \"30\" \"modelscale\" \"2\" }\n"
                     "{ \"classname\" \"a\" \"model\" \"in.obj\" \"_collision\" \"convex\" }\n"),
        (fuzz_text){(const char *)data, size}, (mapcc_options){.game = "quake", .mesh = true});
    return 0;
}
