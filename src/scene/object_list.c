/* Keeps a scene's list of boxes, which stands in for the tree of things while there are few. */
#include "scene.h"

#include <string.h>

static uint8_t *writable_rows(hull_scene *scene)
{
    return (uint8_t *)hull_list_rows(&scene->list);
}

/* The scalar twin of kernel_list_steps, which puts a query on the same steps. The two must round
 * alike, or a box that a query only just touches could fall a step short of it. */
static double list_step(const hull_box_list *list, int axis, double place)
{
    double steps = (place - list->origin[axis]) * list->steps_per_unit[axis];
    return (int)dclamp(steps, 0, HULL_LAST_STEP);
}

static void list_thing(hull_scene *scene, uint32_t index)
{
    hull_box_list *list = &scene->list;
    list->count = index < list->count ? list->count : index + 1;
    if (index >= list->stride)
        return;
    const hull_aabb *bounds = &scene_slots(scene)[index].bounds;
    uint8_t *place = writable_rows(scene) + index;
    for (int axis = 0; axis < 3; axis++, place += 2 * (size_t)list->stride) {
        place[0] = (uint8_t)list_step(list, axis, dvec_from(bounds->mins).at[axis]);
        place[list->stride] =
            (uint8_t)(HULL_LAST_STEP - list_step(list, axis, dvec_from(bounds->maxs).at[axis]));
    }
    *place = hull_contents_byte(scene_slots(scene)[index].contents);
}

void hull_box_list_rebuild(hull_scene *scene)
{
    hull_box_list *list = &scene->list;
    const hull_aabb *bounds = &scene->roots[HULL_TREE_OF_WORLDS].bounds;
    for (int axis = 0; axis < 3; axis++) {
        double low = dvec_from(bounds->mins).at[axis],
               size = dvec_from(bounds->maxs).at[axis] - low;
        list->origin[axis] = (float)low;
        list->steps_per_unit[axis] = (float)(HULL_LAST_STEP / dmax(size, 1));
    }
    list->stride = scene->capacity < HULL_LONGEST_LIST ? scene->capacity : HULL_LONGEST_LIST;
    list->rows_offset =
        (uint32_t)((const char *)(scene_nodes(scene) + scene->capacity) - (const char *)list);
    memset(writable_rows(scene), 0, (HULL_LIST_ROWS + 1) * (size_t)list->stride);
    for (uint32_t index = 0; index < list->count && index < list->stride; index++) {
        const hull_slot *slot = &scene_slots(scene)[index];
        if (slot_is_live(slot) && !slot->disabled && slot_tree(slot) == HULL_TREE_OF_THINGS)
            list_thing(scene, index);
    }
}

void hull_box_list_update(hull_scene *scene, uint32_t index)
{
    if (slot_tree(&scene_slots(scene)[index]) == HULL_TREE_OF_THINGS)
        list_thing(scene, index);
    else if (scene->roots[HULL_TREE_OF_WORLDS].child == (index | HULL_TREE_LEAF))
        hull_box_list_rebuild(scene);
}

void hull_box_list_remove(hull_scene *scene, uint32_t index)
{
    if (index < scene->list.stride)
        writable_rows(scene)[HULL_LIST_ROWS * scene->list.stride + index] = 0;
}
