#include "hull_draw.h"

void game_draw_line(hull_vec3 from, hull_vec3 to, uint32_t colour);

static void on_line(void *user, const hull_line *line)
{
    (void)user;
    game_draw_line(line->from, line->to, line->kind == HULL_LINE_SOLID ? 0x808080u : 0xFF4000u);
}

void show_trace(const hull_scene *scene, const hull_query *query, hull_aabb nearby)
{
    hull_drawer drawer = HULL_ZERO;
    drawer.line = on_line;
    hull_hit hit;
    hull_scene_trace(scene, query, &hit);
    hull_draw_trace(&drawer, query, &hit);
    hull_draw_scene(&drawer, scene, nearby, HULL_MASK_PLAYER);
}
