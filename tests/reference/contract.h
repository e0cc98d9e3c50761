/* The numbers of docs/contract.md, written out again so that a change to the product's own cannot
 * move them. The checker allows nothing that is not on that page. */
#ifndef REFERENCE_CONTRACT_H
#define REFERENCE_CONTRACT_H

/* The tolerance within the usual range, and the range past which a map is refused. */
#define CONTRACT_TOLERANCE (1.0 / 64)
#define CONTRACT_RANGE 32768.0
#define CONTRACT_LAST_RANGE 1048576.0

/* In tolerances: how far from a solid a sweep may stop, and the least width that a shape is swept
 * with. */
#define CONTRACT_FARTHEST 8.0
#define CONTRACT_THINNEST 1.5

/* The touch depth: this share of a solid's largest coordinate, and no less than the second. */
#define CONTRACT_TOUCH_SHARE 0x1p-22
#define CONTRACT_LEAST_TOUCH (1.0 / 4096)

/* ---- Its table of allowances ---- */

/* In touch depths: what is surely inside, and how near a surface comes to count as met. */
#define CONTRACT_SURELY_INSIDE 1.5
#define CONTRACT_AS_GOOD_AS_MET 6.0

/* For each unit of its length: a line that rises from a slanted face by the first is surely
 * leaving, and one that sinks by the second surely is not. */
#define CONTRACT_SURELY_RISING 0x1p-20
#define CONTRACT_SURELY_SINKING 0x1p-22

/* The cosine between the normals of two faces that meet at 8 degrees. */
#define CONTRACT_KNIFE_EDGE (-0.99)

/* A brush that is thinner than this may be left out. */
#define CONTRACT_THINNEST_BRUSH 0.001

#endif
