/* Where a player can get to in a hull, and what --playable makes of that. */
#ifndef HULLDUMP_PLAYTEST_H
#define HULLDUMP_PLAYTEST_H

#include "palette.h"
#include "playable/findings.h"
#include "records.h"

typedef struct playtest {
    reach_graph graph;
    finding *findings; /* A stb_ds array. */
    /* The start of the name of each finding's point file, or NULL if there are none. */
    const char *point_file_stem;
} playtest;

/* "escape" and so on, by finding_kind. */
extern const char *const finding_names[];
/* The same for the lists of them: "escapes" and so on. */
extern const char *const finding_list_names[];

colour finding_colour(finding_kind kind);

/* A picture needs only a rough graph, and no findings. */
playtest run_playtest(const records *hull, player who, bool wants_findings);

size_t count_findings(const playtest *test, finding_kind kind);
/* Among those of its kind, from 1. */
size_t finding_number(const playtest *test, const finding *found);
/* One sentence, with no position or source line. */
void print_finding_text(output *out, const records *hull, const finding *found);

/* "STEM-trap-2.pts", on the heap. */
char *point_file_name(const playtest *test, const finding *found);
void export_point_file(output *out, const finding *found);

void print_playtest(output *out, const records *hull, const playtest *test);
void json_playtest(json *writer, const records *hull, const playtest *test);
void json_way(json *writer, const finding *found);

#endif
