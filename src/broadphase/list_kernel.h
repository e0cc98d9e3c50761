/* Finds the boxes of a hull_box_list that are near a move, 64 at a time. */

HULL_INLINE vd kernel_list_steps(const hull_box_list *list, vd place)
{
    vd steps = vd_mul(vd_sub(place, vd_load_xyz(list->origin)), vd_load_xyz(list->steps_per_unit));
    return vd_whole(vd_min(vd_max(steps, vd_splat(0)), vd_splat(HULL_LAST_STEP)));
}

/* Sets a bit for each box that is within `margin` of the sweep's bounds, up to the fraction `last`.
 * Returns how many words that took. */
static uint32_t kernel_scan_list(const hull_box_list *list, const uint8_t *rows,
                                 const hull_sweep *sweep, double last, double margin,
                                 uint64_t bits[HULL_LIST_WORDS])
{
    vd start = kernel_load(&sweep->start);
    vd end = vd_add(start, vd_mul(vd_sub(kernel_load(&sweep->end), start), vd_splat(last)));
    vd low = vd_add(vd_min(start, end), kernel_load(&sweep->shape->mins));
    vd high = vd_add(vd_max(start, end), kernel_load(&sweep->shape->maxs));
    vd rounding =
        vd_mul(vd_add(vd_max(vd_abs(low), vd_abs(high)), vd_abs(start)), vd_splat(0x1p-20));
    vd around = vd_add(rounding, vd_splat(margin));
    vb_limits limits = vb_limits_of(
        kernel_list_steps(list, vd_add(high, around)),
        vd_sub(vd_splat(HULL_LAST_STEP), kernel_list_steps(list, vd_sub(low, around))));
    uint32_t words = 0;
    for (uint32_t first = 0; first < list->count; first += 64) {
        uint32_t spare = list->count - first < 64 ? 64 - (list->count - first) : 0;
        bits[words++] = vb_within_bits(rows + first, list->stride, &limits) & UINT64_MAX >> spare;
    }
    return words;
}
