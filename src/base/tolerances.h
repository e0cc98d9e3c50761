/* Every number that decides what counts as touching, as the same, or as near enough.
 * docs/contract.md has the promises that they keep. The broad phase's margins are not here: they
 * only cover its own rounding, and cannot change a result. Nor are those by which the mover and
 * hull_unstick choose among places that are all free. */
#ifndef HULL_TOLERANCES_H
#define HULL_TOLERANCES_H

/* ---- The three lengths: tolerance, skin and touch depth ---- */

/* The tolerance is how far a result may be from the truth. Just below HULL_BASE_RANGE floats are
 * 1/512 apart, so it is eight of their steps. It doubles as the range does. */
#define HULL_BASE_TOLERANCE (1.0f / 64.0f)
#define HULL_BASE_RANGE 32768.0f
#define HULL_MAX_RANGE 1048576.0f

/* The skin, in tolerances, is the gap that a sweep leaves before the surface that it hit. With
 * less, rounding could close it; much more would show as objects hovering. A line leaves no gap,
 * but takes note of the solids that are within a skin of its end. */
#define HULL_SKIN 2.0

/* The touch depth is how far a shape may be inside a solid and still only touch it: no float lies
 * exactly on a slanted face. It is this share of the solid's largest coordinate, which is two to
 * four float steps there, and at most half the tolerance. */
#define HULL_TOUCH_SHARE 0x1p-22
/* The least touch depth: two float steps at HULL_ORDINARY_SHAPE. */
#define HULL_LEAST_TOUCH (1.0f / 4096.0f)

/* ---- Sizes that need care ---- */

/* A shape that reaches further than this from its position may stop where floats are coarser than
 * the touch depth of a solid near the origin, so its stop is always checked. */
#define HULL_ORDINARY_SHAPE 1024.0

/* A move longer than this may be cut to the part near the solids, to keep its fractions sharp. */
#define HULL_ORDINARY_REACH 131072.0

/* Half the thickness, in tolerances, that a shape needs to be too thick for a seam: more than any
 * touch depth. A thinner one is swept as if it were this thick. */
#define HULL_THINNEST_HALF 0.75

/* The round test measures depth from the core, so it needs a radius of more than the touch depth.
 * One of fewer touch depths than this is tested as a box, the same within the tolerance. */
#define HULL_LEAST_ROUND_RADIUS 1.25

/* ---- Closing seams ---- */

/* The compiler adds this to each slanted plane, to cover the rounding and welding of the corners
 * that place it. It is far below the least touch depth. */
#define HULL_PLANE_GROWTH 1e-5

/* The next three are in float steps: a length that is at least the gap between floats around a
 * solid. Half its touch depth is one, and so is this share of the tolerance. The lesser is used. */
#define HULL_LARGEST_STEP 0.125

/* A pose is floats, so objects that are meant to be flush may be nearly two steps apart. For lines,
 * each placed solid grows by this much, which closes such a gap from both sides. */
#define HULL_PLACED_GROWTH 1.0

/* Cutting a very long line rounds its ends, as doubles. Solids grow by this much for it, so that
 * one that ran exactly through an edge still touches that. */
#define HULL_SHORTENED_GROWTH 0x1p-16

/* How far above a surface a line stops, where no float lies on it. Rounding moves a point by at
 * most 0.87 steps. With growth and rounding, it must stay well within the tolerance. */
#define HULL_LINE_LIFT 1.25

/* A stop is checked by a move to it from this many tolerances back along the path. The path's own
 * end lies on the surface; from much further back, the move could clip what the path only just
 * passes. */
#define HULL_SETTLE_RUN_UP 0.5

/* The widest crack, in tolerances, that rounding leaves between flush solids: a touch depth. */
#define HULL_WIDEST_SEAM 0.5

/* A line leaves a face only if it gains more than this for each unit of its length. Less could be
 * the rounding of a float normal, and would let a line run along a seam. */
#define HULL_LEAST_DEPARTURE 2.5e-7

/* Faces whose normals are this far apart (a cosine: 172 degrees) can be within a touch depth of
 * each other over a wide area. Leaving by the farther one is passing through. */
#define HULL_OPPOSITE_FACES (-0.99)

/* ---- Internal edges: see query/internal_edges.c ---- */

/* A flat shape's hit on an edge keeps this much of the skin. The rest is far more than rounding,
 * so a flush neighbour's face never stops the shape later. */
#define HULL_EDGE_SKIN 0.875

/* A face that the shape is no more than this many touch depths past, when it meets a bevel, is the
 * one reported. A flush neighbour may hold the rest of that face and yet let a corner by, as merely
 * touching its side. */
#define HULL_FACE_GRACE 4.0

/* A solid is flush with a neighbour's face if it stands no more than this many touch depths proud
 * of it: one for a shape that has sunk in, and one for the rounding of the two solids. */
#define HULL_FLUSH_DEPTH 2.0

/* ---- Directions ---- */

/* Normals whose dot product passes this (0.8 degrees) make no edge that a shape could catch on. */
#define HULL_SAME_DIRECTION 0.9999
/* Unit normals whose dot product passes this differ only by the rounding of a solid's corners. */
#define HULL_SAME_FACE (1 - 1e-9)
/* Float normals that differ by no more than this in any part are one. */
#define HULL_SAME_NORMAL 0x1p-23
/* Edges that are nearer to parallel than this (a sine) have no plane that others do not cover. */
#define HULL_PARALLEL_EDGES 1e-9
/* An arm of a shape whose ends are this near to level with a face, in units, lies flat on it. */
#define HULL_LEVEL_ARM 1e-6

/* ---- The rounding of doubles ---- */

/* A few roundings, as a share of the numbers involved. It lets a line exactly through an edge
 * touch it, and a point exactly on a triangle count as on it. */
#define HULL_DOUBLE_ROUNDING 0x1p-48
/* Where the searches for a distance and for a time of impact stop, in units. Both are far below
 * any touch depth, and far above the rounding of doubles at the edge of the range. */
#define HULL_GAP_PRECISION 1e-7
#define HULL_ADVANCE_PRECISION 1e-6
/* Keeps rounding from passing an end that the next query would find inside. */
#define HULL_DEPTH_MARGIN 1e-9

/* Later than any fraction, and safe to do sums with. */
#define HULL_NEVER 1e300
/* Stands in for a speed of zero, so that nothing is divided by zero. Any gap between floats,
 * divided by it, is far past the end of a move and still finite. */
#define HULL_NO_SPEED 1e-200

#endif
