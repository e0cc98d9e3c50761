/* All the kernels. Include common.h and one vector layer first, and define KERNEL_PATH.
 *
 * Every name defined in these files starts with kernel_, and in a vector layer with vf, vd or vb,
 * so that the one-file runtime can rename them for each instruction set. */

/* clang-format off */
#include "../simd/sweep_kernel.h"
#include "../narrowphase/line_kernel.h"
#include "../narrowphase/clip_kernel.h"
#include "../narrowphase/point_kernel.h"
#include "../broadphase/tree_kernel.h"
#include "../broadphase/cell_kernel.h"
#include "../broadphase/traversal_kernel.h"
#include "search_kernel.h"
#include "../narrowphase/round_kernel.h"
#include "trace_kernel.h"
#include "many_kernel.h"
/* clang-format on */

static const hull_kernels kernel_table = {.path = KERNEL_PATH,
                                          .trace = kernel_trace,
                                          .trace_many = kernel_trace_many,
                                          .search = kernel_search_model,
                                          .walk = kernel_walk,
                                          .walk_tree = kernel_walk_tree,
                                          .box_point = kernel_box_point,
                                          .meet = kernel_meet,
                                          .search_round = kernel_search_round,
                                          .meet_round = kernel_meet_round};
