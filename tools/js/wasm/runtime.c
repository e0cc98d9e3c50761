/* JavaScript calls the runtime's own functions, and this one. */
#include "hull_scene.h"

uint32_t js_object_user(const hull_scene *scene, const hull_object *object);

/* The `user` of the object that a result names, or HULL_NONE. JavaScript could read the 64-bit
 * handle only as a new BigInt, which would be garbage. */
uint32_t js_object_user(const hull_scene *scene, const hull_object *object)
{
    hull_object_def def;
    return hull_scene_get(scene, *object, &def) ? (uint32_t)def.user : HULL_NONE;
}
