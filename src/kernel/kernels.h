/* All the kernels. Include common.h and one vector layer first, and define KERNEL_PATH.
 *
 * Every name defined in these files starts with kernel_, and in a vector layer with vf, vd or vb,
 * so that the one-file runtime can rename them for each instruction set. */

/* clang-format off */
#include "motion.h"
#include "line.h"
#include "box.h"
#include "box_point.h"
#include "walk.h"
#include "region.h"
#include "cells.h"
#include "search.h"
#include "round.h"
#include "trace.h"
#include "many.h"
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
