/* Finds the boxes of a hull_box_list that are near a move, 64 at a time. */

HULL_INLINE vd kernel_list_steps(const hull_box_list *list, vd place)
{
    vd steps = vd_mul(vd_sub(place, vd_load_xyz(list->origin)), vd_load_xyz(list->steps_per_unit));
    return vd_whole(vd_min(vd_max(steps, vd_splat(0)), vd_splat(HULL_LAST_STEP)));
}

/* Marks each box with some of the contents that is within `margin` of the move's bounds, up to the
 * fraction `last`. Returns whether there is any. The list is not empty. */
HULL_INLINE bool kernel_scan_list(const hull_box_list *list, const kernel_motion *motion,
                                  double last, double margin, uint32_t contents,
                                  hull_list_bits *found)
{
    vd end = kernel_position(motion, last);
    /* Eight float steps or more cover all rounding, as in kernel_tree_margin. */
    vd around = vd_add(vd_mul(kernel_reach(motion), vd_splat(0x1p-20)), vd_splat(margin));
    vd low = vd_add(vd_min(motion->start, end), vd_sub(motion->mins, around));
    vd high = vd_add(vd_max(motion->start, end), vd_add(motion->maxs, around));
    vb_limits limits = vb_limits_of(kernel_list_steps(list, high),
                                    vd_sub(vd_splat(HULL_LAST_STEP), kernel_list_steps(list, low)));
    const uint8_t wanted = hull_contents_byte(contents), *rows = hull_list_rows(list);
    const size_t stride = list->stride;
    found->word_count = (list->count + 63) / 64;
    uint64_t any = 0, in_list = UINT64_MAX >> (64 * found->word_count - list->count);
    for (size_t word = found->word_count; word-- > 0; in_list = UINT64_MAX) {
        const uint8_t *first = rows + 64 * word;
        any |= found->words[word] = in_list & vb_within_bits(first, stride, &limits) &
                                    vb_sharing_bits(first + HULL_LIST_ROWS * stride, wanted);
    }
    return any != 0;
}
