/* A brush's planes, four at a time.
 *
 * Here they are numbered by block and lane: a block for the low sides of the bounds, one for the
 * high sides, and then the brush's own. The fourth lane of the first two is no plane. */

enum {
    kernel_side_blocks = 2,
    kernel_first_slanted = kernel_side_blocks * HULL_BLOCK_WIDTH
};

/* A brush, as the kernels take it. */
typedef struct kernel_brush {
    const hull_world *world;
    const hull_file_solid *record;
    uint32_t solid;
    double touch;
} kernel_brush;

/* One vector's parts, each in every lane; or the normals of four planes. */
typedef struct kernel_xyz {
    vd x, y, z;
} kernel_xyz;

HULL_INLINE kernel_xyz kernel_spread(vd vector)
{
    return (kernel_xyz){vd_splat_x(vector), vd_splat_y(vector), vd_splat_z(vector)};
}

HULL_INLINE vd kernel_dot(kernel_xyz a, kernel_xyz b)
{
    return vd_add(vd_add(vd_mul(a.x, b.x), vd_mul(a.y, b.y)), vd_mul(a.z, b.z));
}

HULL_INLINE const hull_file_planes *kernel_blocks(const kernel_brush *brush)
{
    return HULL_RECORDS(brush->world, hull_file_planes, PLANES) + brush->record->brush.first_block;
}

HULL_INLINE kernel_xyz kernel_normals(const hull_file_planes *block)
{
    return (kernel_xyz){vd_load_floats(block->normal[0]), vd_load_floats(block->normal[1]),
                        vd_load_floats(block->normal[2])};
}

/* `offset` is a point's, from the brush's mins. */
HULL_INLINE vd kernel_gaps(const hull_file_planes *block, kernel_xyz offset)
{
    return vd_sub(kernel_dot(kernel_normals(block), offset), vd_load_floats(block->distance));
}

/* Gives a contact the normal and surface of a plane, and says whether that is a face. */
HULL_INLINE bool kernel_name_plane(const kernel_brush *brush, uint32_t plane, hull_contact *contact)
{
    static const hull_file_planes sides[kernel_side_blocks] = {
        {.normal = {{-1}, {0, -1}, {0, 0, -1}}}, {.normal = {{1}, {0, 1}, {0, 0, 1}}}};
    const hull_file_solid *record = brush->record;
    uint32_t number = plane / HULL_BLOCK_WIDTH, lane = plane % HULL_BLOCK_WIDTH;
    /* Both cases are worked out and one is picked, since a branch could not be foreseen. */
    uint32_t is_slanted = number >= kernel_side_blocks,
             side = (3 * number + lane) & (is_slanted - 1);
    const hull_file_planes *const homes[2] = {sides, kernel_blocks(brush)};
    const hull_file_planes *block = homes[is_slanted] + (number - is_slanted * kernel_side_blocks);
    const uint16_t *const surfaces[2] = {&record->brush.side_surfaces[side],
                                         &block->surfaces[lane]};
    contact->surface = *surfaces[is_slanted];
    bool is_face = (plane - kernel_first_slanted < record->face_count) |
                   (record->face_sides >> side & ~is_slanted & 1);
    contact->normal =
        (hull_vec3){block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]};
    return is_face;
}
