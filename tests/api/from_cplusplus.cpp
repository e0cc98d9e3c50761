// Every public header compiles as C++, and its functions link from it. The make rule adds the rest.
#include "hull.h"
#include "mapcc.h"

#include <cstdio>
#include <cstring>

static const char wall[] = "{ \"classname\" \"worldspawn\"\n{\n"
                           "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) rock 0 0 0 1 1\n"
                           "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) rock 0 0 0 1 1\n"
                           "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) rock 0 0 0 1 1\n"
                           "( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) rock 0 0 0 1 1\n"
                           "}\n}\n";

int main()
{
    mapcc_options options = {};
    mapcc_result baked = {};
    hull_world world;
    bool loaded = mapcc_compile(wall, std::strlen(wall), &options, &baked) &&
                  hull_load(&world, baked.bytes, baked.size) == HULL_OK;

    hull_query query = {};
    query.start = {-32, 8, 8};
    query.end = {32, 8, 8};
    query.shape = hull_box({-1, -1, -1}, {1, 1, 1});
    hull_hit hit = {};
    bool right = loaded && hull_trace(&world, &query, &hit) && hit.position.x == -1.03125f &&
                 std::strcmp(hit.texture, "rock") == 0;
    mapcc_free(&baked);
    std::puts(right ? "C++: passed" : "C++: the box does not stop at the wall");
    return right ? 0 : 1;
}
