/* A scene for a tool. */
#ifndef TOOLS_SCENES_H
#define TOOLS_SCENES_H

#include "hull_scene.h"
#include "mapcc/base/heap.h"

/* An empty one, on the current heap. */
static inline hull_scene *scene_on_heap(uint32_t capacity)
{
    size_t size = hull_scene_size(capacity);
    hull_scene *scene = hull_scene_init(heap_array(size, 1), size);
    if (!scene)
        heap_exhausted();
    return scene;
}

#endif
