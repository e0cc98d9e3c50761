/* Prints the figures as tables, or as JSON. */
#include "bench.h"

#include "common/json.h"
#include "common/names.h"
#include "mapcc/base/heap.h"

#include <math.h>

static void print_cell(output *out, int decimals, double figure)
{
    if (isnan(figure))
        output_format(out, " %9s", "-");
    else
        output_format(out, " %9.*f", decimals, figure);
}

/* Returns false, having finished the line, if the row has no figures. */
static bool start_row(output *out, const char *name, double nanoseconds)
{
    output_format(out, "%-15s", name);
    if (isnan(nanoseconds)) {
        output_text(out, " no room for it in this map\n");
        return false;
    }
    print_cell(out, 1, nanoseconds);
    return true;
}

static void print_game_table(output *out, const game_row *rows, bool busy)
{
    output_format(out, "\n%-15s %9s %9s %9s %9s %9s %9s", "", "ns", "99.9%", "peer", "its ns",
                  "ratio", "agrees, %");
    if (busy)
        output_format(out, " %9s %9s %9s", "busy, ns", "99.9%", "of plain");
    output_char(out, '\n');
    for (const game_row *row = rows; row < rows + arrlenu(rows); row++) {
        if (!start_row(out, row->name, row->nanoseconds))
            continue;
        print_cell(out, 0, row->slowest);
        output_format(out, " %9s", row->peer ? row->peer : "-");
        print_cell(out, 1, row->peer_nanoseconds);
        print_cell(out, 3, row->ratio);
        print_cell(out, 2, 100 * row->agrees);
        if (busy) {
            print_cell(out, 1, row->busy_nanoseconds);
            print_cell(out, 0, row->busy_slowest);
            print_cell(out, 2, row->busy_over_plain);
        }
        output_char(out, '\n');
    }
}

static void print_world_table(output *out, const world_report *world)
{
    if (!isnan(world->embree_nanoseconds))
        output_format(out, "\nE = %.1f ns, an Embree ray%s", world->embree_nanoseconds,
                      world->embree_is_robust ? " in robust mode" : "");
    output_format(out, "\n%-15s %9s %9s %9s %9s %9s\n", "", "ns", "E", "agrees, %", "Bullet, E",
                  "agrees, %");
    for (const world_row *row = world->rows; row < world->rows + arrlenu(world->rows); row++) {
        if (!start_row(out, row->name, row->nanoseconds))
            continue;
        print_cell(out, 3, row->in_e);
        print_cell(out, 3, 100 * row->embree_agrees);
        print_cell(out, 1, row->bullet_nanoseconds / world->embree_nanoseconds);
        print_cell(out, 2, 100 * row->bullet_agrees);
        output_char(out, '\n');
    }
}

static void print_build_row(output *out, const char *name, double seconds, double share)
{
    output_format(out, "%-15s", name);
    print_cell(out, 3, seconds * 1e3);
    print_cell(out, 3, share);
    output_char(out, '\n');
}

static void print_text(output *out, const bench_options *options, const bench_report *report)
{
    output_escaped(out, options->path);
    if (options->copies > 1)
        output_format(out, ", %u times", options->copies);
    output_format(out, ": %u brushes, %u triangles, %zu bytes", report->brushes, report->triangles,
                  report->hull_size);
    if (report->brushes > 0)
        output_format(out, " (%.0f a brush)", (double)report->hull_size / report->brushes);
    output_format(out, ", %s\n", path_names[report->path]);
    if (report->game_rows)
        print_game_table(out, report->game_rows, options->busy);
    if (report->world.rows)
        print_world_table(out, &report->world);
    const build_report *builds = &report->builds;
    if (builds->measured) {
        output_format(out, "\n%-15s %9s  of Embree's build\n", "", "ms");
        print_build_row(out, "Embree", builds->embree_seconds, NAN);
        print_build_row(out, "compile", builds->compile_seconds, builds->compile_share);
        print_build_row(out, "with --no-bsp", builds->no_bsp_seconds, builds->no_bsp_share);
        print_build_row(out, "load", builds->load_seconds, builds->load_share);
    }
}

static void write_figure(json *writer, const char *key, double figure)
{
    if (!isnan(figure))
        json_double(writer, key, figure);
}

static void write_game_rows(json *writer, const game_row *rows)
{
    json_begin_object(writer, "game");
    for (size_t i = 0; i < arrlenu(rows); i++) {
        const game_row *row = &rows[i];
        if (isnan(row->nanoseconds))
            continue;
        json_begin_object(writer, row->name);
        write_figure(writer, "ns", row->nanoseconds);
        write_figure(writer, "slowest_ns", row->slowest);
        if (row->peer)
            json_string(writer, "peer", row->peer);
        write_figure(writer, "peer_ns", row->peer_nanoseconds);
        write_figure(writer, "ratio", row->ratio);
        write_figure(writer, "agrees", row->agrees);
        write_figure(writer, "busy_ns", row->busy_nanoseconds);
        write_figure(writer, "busy_slowest_ns", row->busy_slowest);
        write_figure(writer, "busy_over_plain", row->busy_over_plain);
        json_end_object(writer);
    }
    json_end_object(writer);
}

/* An object with one of the figures of each row that has it. */
static void write_column(json *writer, const char *key, const world_row *rows, size_t offset)
{
    json_begin_object(writer, key);
    for (size_t i = 0; i < arrlenu(rows); i++) {
        double figure;
        memcpy(&figure, (const char *)&rows[i] + offset, sizeof figure);
        write_figure(writer, rows[i].name, figure);
    }
    json_end_object(writer);
}

static void write_world_rows(json *writer, const world_report *world)
{
    write_column(writer, "ours", world->rows, offsetof(world_row, nanoseconds));
    json_begin_object(writer, "embree");
    write_figure(writer, "rays", world->embree_nanoseconds);
    json_end_object(writer);
    json_bool(writer, "embree_robust", world->embree_is_robust);
    write_column(writer, "bullet", world->rows, offsetof(world_row, bullet_nanoseconds));
    write_column(writer, "in_e", world->rows, offsetof(world_row, in_e));
    write_column(writer, "embree_agrees", world->rows, offsetof(world_row, embree_agrees));
    write_column(writer, "bullet_agrees", world->rows, offsetof(world_row, bullet_agrees));
}

static void write_builds(json *writer, const build_report *builds)
{
    json_begin_object(writer, "seconds");
    write_figure(writer, "embree_build", builds->embree_seconds);
    write_figure(writer, "compile", builds->compile_seconds);
    write_figure(writer, "compile_no_bsp", builds->no_bsp_seconds);
    write_figure(writer, "load", builds->load_seconds);
    json_end_object(writer);
    json_begin_object(writer, "of_embree_build");
    write_figure(writer, "compile", builds->compile_share);
    write_figure(writer, "compile_no_bsp", builds->no_bsp_share);
    write_figure(writer, "load", builds->load_share);
    json_end_object(writer);
}

static void print_json(output *out, const bench_options *options, const bench_report *report)
{
    json writer = {.out = out};
    json_begin_object(&writer, NULL);
    json_string(&writer, "map", options->path);
    json_count(&writer, "copies", options->copies);
    json_string(&writer, "path", path_names[report->path]);
    json_count(&writer, "brushes", report->brushes);
    json_count(&writer, "triangles", report->triangles);
    json_count(&writer, "hull_bytes", report->hull_size);
    write_game_rows(&writer, report->game_rows);
    write_world_rows(&writer, &report->world);
    if (report->builds.measured)
        write_builds(&writer, &report->builds);
    json_end_object(&writer);
    json_end_line(&writer);
}

void print_report(const bench_options *options, const bench_report *report)
{
    output out = {.stream = stdout};
    (options->json ? print_json : print_text)(&out, options, report);
    output_close(&out);
}
