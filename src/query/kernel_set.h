/* All the kernels. Include kernels.h and one vector layer first, and define KERNEL_PATH.
 *
 * These files have no include guards. Every name that they define starts with kernel_, and in a
 * vector layer with vf, vd or vb, so that the one-file runtime can rename them for each set. */

#include "../simd/motion_kernel.h"

/* clang-format off */
#include "../broadphase/walk_kernel.h"
#include "../broadphase/tree_kernel.h"
#include "../broadphase/cell_kernel.h"
#include "../broadphase/traversal_kernel.h"

#include "../narrowphase/planes_kernel.h"
#include "../narrowphase/line_kernel.h"
#include "../narrowphase/clip_kernel.h"
#ifndef HULL_MINIMAL
#include "../narrowphase/round_kernel.h"
#endif
/* clang-format on */

#include "search_kernel.h"
#include "trace_kernel.h"

static const hull_kernels kernel_table = {KERNEL_PATH, kernel_trace, kernel_search_model,
                                          kernel_collide_solid, kernel_measure_search};
