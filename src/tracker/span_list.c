/* Merges crossings into spans as they are found, so that a thing takes one place in the list for
 * each stay in it, however many solids it has. No result depends on their order. */
#include "sweep.h"

static bool source_precedes(const tracker_source *a, const tracker_source *b)
{
    if (a->search != b->search)
        return a->search < b->search;
    if (a->fraction != b->fraction)
        return a->fraction < b->fraction;
    return a->rank != b->rank ? a->rank < b->rank : a->order < b->order;
}

static bool span_enters_first(const tracker_span *a, const tracker_span *b)
{
    return a->entry.at != b->entry.at ? a->entry.at < b->entry.at
                                      : source_precedes(&a->entry_source, &b->entry_source);
}

static bool span_exits_last(const tracker_span *a, const tracker_span *b)
{
    return a->exit.at != b->exit.at ? a->exit.at > b->exit.at
                                    : source_precedes(&a->exit_source, &b->exit_source);
}

static bool spans_meet(const tracker_sweep *sweep, const tracker_span *a, const tracker_span *b)
{
    return a->entry.at <= b->exit.at + sweep->slack && b->entry.at <= a->exit.at + sweep->slack &&
           tracker_same_thing(sweep->tracker, &a->thing, &b->thing);
}

/* Returns whether that changed `span`. */
static bool span_absorb(tracker_span *span, const tracker_span *other)
{
    bool enters = span_enters_first(other, span), exits = span_exits_last(other, span);
    bool is_last = source_precedes(&span->last_source, &other->last_source);
    if (enters) {
        span->thing = other->thing;
        span->entry = other->entry;
        span->entry_source = other->entry_source;
    }
    if (exits) {
        span->exit = other->exit;
        span->exit_source = other->exit_source;
    }
    if (is_last)
        span->last_source = other->last_source;
    return enters || exits || is_last;
}

/* For a span that meets no other. */
static void span_insert(tracker_sweep *sweep, const tracker_span *span)
{
    tracker_span *spans = sweep->spans, *place = spans;
    if (sweep->span_count < TRACKER_MAX_SPANS) {
        place += sweep->span_count++;
    } else {
        sweep->has_left_out = true;
        for (uint32_t i = 1; i < TRACKER_MAX_SPANS; i++)
            place = span_enters_first(place, &spans[i]) ? &spans[i] : place;
        if (!span_enters_first(span, place))
            return;
    }
    *place = *span;
    sweep->has_changed = true;
}

void hull_tracker_add_span(tracker_sweep *sweep, const tracker_span *span)
{
    tracker_span *spans = sweep->spans, *joined = NULL;
    for (uint32_t i = 0; i < sweep->span_count;) {
        if (!spans_meet(sweep, &spans[i], span)) {
            i++;
        } else if (!joined) {
            joined = &spans[i++];
            sweep->has_changed |= span_absorb(joined, span);
        } else {
            span_absorb(joined, &spans[i]);
            spans[i] = spans[--sweep->span_count];
        }
    }
    if (!joined)
        span_insert(sweep, span);
}

double hull_tracker_spans_reach(const tracker_sweep *sweep)
{
    double reach = 0;
    for (uint32_t i = 0; i < sweep->span_count; i++)
        reach = dmax(sweep->spans[i].exit.at, reach);
    return reach + sweep->slack;
}

static bool span_begins_first(const tracker_span *a, const tracker_span *b)
{
    return a->entry.at != b->entry.at ? a->entry.at < b->entry.at
                                      : source_precedes(&a->last_source, &b->last_source);
}

void hull_tracker_sort_spans(tracker_sweep *sweep)
{
    tracker_span *spans = sweep->spans;
    for (uint32_t i = 1; i < sweep->span_count; i++) {
        tracker_span span = spans[i];
        uint32_t place = i;
        for (; place > 0 && span_begins_first(&span, &spans[place - 1]); place--)
            spans[place] = spans[place - 1];
        spans[place] = span;
    }
}
