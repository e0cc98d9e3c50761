/* What the walks of broadphase.h share. */

typedef struct kernel_walk {
    kernel_motion motion;
    const hull_world *world;
    uint32_t model;
    uint32_t contents; /* Solids with none of these are passed by. */
    /* Every solid that the box comes this near to is offered. For a shape that is zero, since only
     * what it really touches can block it: the floor under a level move is never tried. */
    double near;
    /* A walk that goes nearest first offers a solid by the time that the box is this near. */
    double skin;
} kernel_walk;

/* The places 0 to 7. From 2^23 on floats count in ones, so a place is their low byte. */
HULL_INLINE vf kernel_first_places(void)
{
    static const float places[8] = {0x800000, 0x800001, 0x800002, 0x800003,
                                    0x800004, 0x800005, 0x800006, 0x800007};
    return vf_load(places);
}

/* When a move enters and leaves each of eight things. It meets those that it enters first. */
typedef struct kernel_times {
    vf enter, exit;
} kernel_times;

/* For boxes, from when each axis of each is entered and left. */
HULL_INLINE kernel_times kernel_times_of_boxes(const vf enter[3], const vf exit[3], vf until)
{
    return (kernel_times){
        vf_later(vf_later(enter[0], enter[1]), vf_later(enter[2], vf_splat(HULL_FIRST_TIME))),
        vf_sooner(vf_sooner(exit[0], exit[1]), vf_sooner(exit[2], until))};
}

HULL_INLINE vf kernel_entry_keys(kernel_times times, vf places)
{
    return vf_keys_where_sooner(times.enter, times.exit, vf_with_places(times.enter, places));
}

HULL_INLINE vf kernel_keys_after(vf keys, float after)
{
    return vf_keys_where_sooner(vf_splat(after), keys, keys);
}

/* The sieve reads all but the last cache line, and a hit that one too. */
HULL_INLINE void kernel_prefetch_pack(const hull_file_pack *pack)
{
    HULL_UNROLL
    for (size_t offset = 0; offset < sizeof *pack; offset += 64)
        HULL_PREFETCH((const char *)pack + offset);
}

/* Starts to fetch the next leaf, while this one is tested. A pack is too long to gain by it. */
HULL_INLINE void kernel_prefetch_leaf(const kernel_walk *walk, uint32_t leaf)
{
    HULL_PREFETCH(HULL_RECORDS(walk->world, hull_file_solid, SOLIDS) +
                  (leaf & HULL_PACKED ? 0 : leaf));
}
