#include "hull_mover.h"
#include "hull_y_up.h"

/* Takes metres a second, and returns metres. */
hull_vec3 walk(const hull_scene *scene, hull_mover *player, float x, float z, float seconds)
{
    hull_mover_def def = HULL_ZERO;
    def.shape = hull_capsule_from_y_up(0.5f, 1.75f);
    def.step_height = hull_from_metres(0.4f);

    float rise = hull_vec3_to_y_up(player->velocity).y - 20 * seconds;
    player->velocity = hull_vec3_from_y_up(hull_vec(x, rise, z));
    hull_mover_move(scene, &def, player, seconds, NULL);
    return hull_vec3_to_y_up(player->position);
}
