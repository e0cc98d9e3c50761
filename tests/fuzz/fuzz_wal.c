/* A texture's .wal_json file, and if it is refused as that, its .wal file. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const folders[] = {"in"};
    fuzz_compile(FUZZ_LITERAL("{ \"classname\" \"worldspawn\"\n" FUZZ_BOX("a/b", "a/c") "}\n"),
                 (fuzz_text){(const char *)data, size},
                 (mapcc_options){.game = "quake2", .wal_folders = {folders, 1}, .no_bsp = true});
    return 0;
}
