/* All the kernels. Include kernels.h and one vector layer first, and define KERNEL_PATH.
 * Define KERNEL_IS_COMPACT too for a set that is smaller and slower (docs/architecture.md).
 *
 * These files have no include guards. Every name that they define starts with kernel_, and in a
 * vector layer with vf, vd or vb, so that the one-file runtime can rename them for each set. */

#include "../simd/motion_kernel.h"

/* clang-format off */
#include "../broadphase/walk_kernel.h"
#include "../broadphase/tree_kernel.h"
#include "../broadphase/cell_kernel.h"
#include "../broadphase/traversal_kernel.h"
#include "../broadphase/pack_kernel.h"
#ifndef HULL_MINIMAL
#include "../broadphase/list_kernel.h"
#endif

#include "../narrowphase/planes_kernel.h"
#include "../narrowphase/line_kernel.h"
#include "../narrowphase/clip_kernel.h"
#ifndef HULL_MINIMAL
#include "../narrowphase/round_kernel.h"
#include "../narrowphase/turned_kernel.h"
#endif
/* clang-format on */

#include "search_kernel.h"
#ifndef KERNEL_IS_COMPACT
#include "trace_kernel.h"
#endif

static const hull_kernels kernel_table = {
    .path = KERNEL_PATH,
#ifdef KERNEL_IS_COMPACT
    .trace = hull_trace_in_steps,
    .trace_any = hull_trace_any_in_steps,
#else
    .trace = kernel_trace,
    .trace_any = kernel_trace_any,
#endif
    .search = kernel_search_model,
#ifndef HULL_MINIMAL
    .test_brush = kernel_test_brush,
    .turned_box_meets = kernel_turned_box_meets,
    .measure = kernel_measure_search,
    .search_list = kernel_search_list,
#endif
};

#undef KERNEL_PATH
#undef KERNEL_IS_COMPACT
