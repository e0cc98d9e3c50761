/* A rules file, for a map that it can match. */
#include "harness.h"

#define WORLD "{ \"classname\" \"worldspawn\"\n" FUZZ_BOX("grass", "*water") "}\n"
#define DOOR "{ \"classname\" \"func_door\"\n" FUZZ_BOX("textures/a/b", "clip") "}\n"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_compile(
        FUZZ_LITERAL(WORLD DOOR), (fuzz_text){(const char *)data, size},
        (mapcc_options){.rules_path = "in.rules", .no_bsp = true, .explain_line = size % 32});
    return 0;
}
