/* Batches and the pool. `make test-threads` runs these under ThreadSanitizer. */
#define _GNU_SOURCE /* NOLINT: the C library's name; it declares pthread_getattr_np. */

#include "hull_batch.h"
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/suite.h"
#include "tools/bench/bulletbench/range.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum {
    REQUESTS = 2100,
    LIST_SIZE = 4,
    POOL_JOBS = 8
};

static uint64_t pool_memory[HULL_POOL_SIZE(POOL_JOBS) / sizeof(uint64_t)];
static uint64_t scene_memory[HULL_SCENE_SIZE(16) / sizeof(uint64_t)];

typedef struct answers {
    hull_result results[REQUESTS];
    union {
        hull_crossing crossings[LIST_SIZE];
        hull_overlap overlaps[LIST_SIZE];
    } lists[REQUESTS];
} answers;

static hull_request requests[REQUESTS];
static answers actual, expected;

static hull_pool *start_pool(int workers)
{
    hull_pool *pool = hull_pool_start(pool_memory, sizeof pool_memory, (uint32_t)workers);
    require(pool, "the pool would not start");
    return pool;
}

static void make_requests(void)
{
    const hull_shape shapes[] = {{0},
                                 hull_box(vec3(-16, -16, -24), vec3(16, 16, 32)),
                                 hull_sphere(12),
                                 hull_capsule(16, 56),
                                 hull_sphere(-1)};
    random_state random = {5};
    for (size_t i = 0; i < REQUESTS; i++) {
        hull_request *request = &requests[i];
        *request = (hull_request){.crossings = actual.lists[i].crossings, .capacity = LIST_SIZE};
        request->kind = i % 2 ? HULL_REQUEST_TRACE : random_below(&random, 7);
        request->mode = random_below(&random, 2);
        request->max_distance = i % 4 ? 16 : 0;
        request->query.shape = shapes[random_below(&random, 41) / 10];
        request->query.start =
            dvec_round(random_point(&random, dvec(-400, -400, -20), dvec(400, 340, 200)));
        request->query.end =
            dvec_round(random_point(&random, dvec(-400, -400, -20), dvec(400, 340, 200)));
    }
    memset(&actual, 0, sizeof actual);
}

#define ASK(batch, call, ...)                                                                      \
    ((batch)->scene ? hull_scene_##call((batch)->scene, __VA_ARGS__)                               \
                    : hull_##call((batch)->world, __VA_ARGS__))

static void require_single_call_agrees(const hull_batch *batch, size_t i)
{
    const hull_request *request = &requests[i];
    const hull_query *query = &request->query;
    const hull_result *result = &actual.results[i];
    hull_result single = {.answer = false};
    bool same = true;
    if (request->kind == HULL_REQUEST_TRACE) {
        single.answer = ASK(batch, trace, query, &single.hit);
        same = hits_identical(&single.hit, &result->hit);
    } else if (request->kind == HULL_REQUEST_TRACE_ANY) {
        single.answer = ASK(batch, trace_any, query);
    } else if (request->kind == HULL_REQUEST_OVERLAPS) {
        single.answer = ASK(batch, overlaps, query);
    } else if (request->kind == HULL_REQUEST_UNSTICK) {
        float reach = request->max_distance == 0 ? 32 : request->max_distance;
        single.answer = ASK(batch, unstick, query, reach, &single.position);
        same = vec3_near(single.position, result->position, 0);
    } else if (request->kind == HULL_REQUEST_CONTENTS) {
        single.contents = batch->scene ? hull_scene_contents_at(batch->scene, query->start)
                                       : hull_contents_at(batch->world, 0, query->start);
        single.answer = single.contents != 0;
        same = single.contents == result->contents;
    } else if (request->kind == HULL_REQUEST_TRACE_MULTI) {
        hull_crossing crossings[LIST_SIZE];
        single.list = ASK(batch, trace_multi, query, request->mode, crossings, LIST_SIZE);
        single.answer = single.list.blocked;
        same = single.list.count == result->list.count;
        for (uint32_t j = 0; j < single.list.count && same; j++)
            same = hits_identical(&crossings[j].entry, &request->crossings[j].entry);
    } else {
        hull_overlap overlaps[LIST_SIZE];
        single.list = ASK(batch, list_overlaps, query, overlaps, LIST_SIZE);
        single.answer = single.list.blocked;
        same = single.list.count == result->list.count;
        for (uint32_t j = 0; j < single.list.count && same; j++)
            same = overlaps[j].depth == request->overlaps[j].depth;
    }
    require(same && single.answer == result->answer, "request %zu, of kind %u, differs", i,
            request->kind);
}

/* Index 0 asks the world, and 1 a scene. */
START_TEST(batches_give_the_bits_of_single_calls_on_any_number_of_threads)
{
    test_hull hull = bake_file("maps/sample.map", &(mapcc_options){.threads = 1, .no_bsp = true});
    hull_scene *scene = hull_scene_init(scene_memory, sizeof scene_memory);
    ck_assert(hull_scene_add_map(scene, &hull.world));
    hull_batch batch = {.world = &hull.world,
                        .scene = _i ? scene : NULL,
                        .requests = requests,
                        .results = actual.results,
                        .count = REQUESTS};
    make_requests();
    hull_batch_run(&batch);
    size_t yes = 0;
    for (size_t i = 0; i < REQUESTS; i++) {
        require_single_call_agrees(&batch, i);
        yes += actual.results[i].answer;
    }
    ck_assert(yes > REQUESTS / 4 && yes < REQUESTS * 9 / 10);
    memcpy(&expected, &actual, sizeof actual);

    for (int workers = 0; workers <= 3; workers++) {
        hull_pool *pool = start_pool(workers);
        memset(&actual, 0, sizeof actual);
        hull_ticket ticket = hull_pool_submit(pool, hull_batch_job(&batch), NULL, NULL);
        ck_assert_int_eq(hull_pool_wait(pool, ticket), HULL_JOB_DONE);
        ck_assert(memcmp(&actual, &expected, sizeof actual) == 0);
        hull_pool_stop(pool);
    }

    requests[0].kind = 99;
    batch.count = 1;
    hull_batch_run(&batch);
    ck_assert(actual.results[0].unknown_kind);
    test_hull_free(&hull);
}
END_TEST

static uint64_t hash_of_firing(range *site, double speed, hull_pool *pool)
{
    range_open_fire(site, speed);
    for (int frame = 0; frame < 6; frame++) {
        range_advance(site, 1.0 / 30);
        range_track(site, pool);
    }
    range_cease_fire(site);
    const range_score *score = &site->score;
    require(score->crossings > 100, "only %d crossings", (int)score->crossings);
    require(!score->missed && !score->spurious && !score->unpaired,
            "%d missed, %d spurious, %d unpaired", (int)score->missed, (int)score->spurious,
            (int)score->unpaired);
    return score->hash;
}

static void fire_on_the_range(void *context)
{
    (void)context;
    range *site = range_build();
    require(site, "no range");
    hull_pool *pool = start_pool(2);
    for (int speed = 1000; speed <= 1000000; speed *= 30) {
        uint64_t hash = hash_of_firing(site, speed, NULL);
        ck_assert_uint_eq(hash_of_firing(site, speed, pool), hash);
    }
    /* With the pool full the job never runs, and the finish does its work. */
    uint64_t hash = hash_of_firing(site, 3000, NULL);
    hull_batch nothing = {.world = &site->world};
    while (hull_pool_submit(pool, hull_batch_job(&nothing), NULL, NULL))
        continue;
    ck_assert_uint_eq(hash_of_firing(site, 3000, pool), hash);
    hull_pool_stop(pool);
    range_free(site);
}

START_TEST(bullets_miss_no_wall_and_give_the_same_events_on_the_pool)
{
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, fire_on_the_range, NULL));
    heap_close(memory);
}
END_TEST

/* Counts the items run. While it is shut, it holds any thread that enters. */
typedef struct gate {
    atomic_size_t items;
    atomic_bool shut, entered;
} gate;

static void pass_gate(void *context, size_t first, size_t count)
{
    (void)first;
    gate *way = context;
    way->entered = true;
    while (way->shut)
        sched_yield();
    way->items += count;
}

static hull_job gate_job(gate *way, size_t count)
{
    return (hull_job){.run = pass_gate, .context = way, .count = count};
}

static void await_entry(const gate *way)
{
    while (!way->entered)
        sched_yield();
}

typedef struct deliveries {
    hull_ticket tickets[POOL_JOBS];
    hull_job_status statuses[POOL_JOBS];
    size_t count;
} deliveries;

static _Thread_local bool is_owner;

static void note_delivery(void *user, hull_ticket ticket, hull_job_status status)
{
    deliveries *log = user;
    require(is_owner && log->count < POOL_JOBS, "a callback on the wrong thread, or too many");
    log->tickets[log->count] = ticket;
    log->statuses[log->count++] = status;
}

START_TEST(callbacks_come_on_the_owners_thread_in_the_order_submitted)
{
    is_owner = true;
    hull_pool *pool = start_pool(2);
    gate slow = {.shut = true};
    gate quick = {.shut = false};
    deliveries log = {.count = 0};
    hull_ticket first = hull_pool_submit(pool, gate_job(&slow, 1), note_delivery, &log);
    await_entry(&slow);
    hull_ticket second = hull_pool_submit(pool, gate_job(&quick, 5000), note_delivery, &log);
    while (hull_pool_poll(pool, second) == HULL_JOB_PENDING)
        sched_yield();
    ck_assert_uint_eq(quick.items, 5000);
    ck_assert_int_eq(hull_pool_poll(pool, first), HULL_JOB_PENDING);
    ck_assert_uint_eq(hull_pool_deliver(pool), 0);

    slow.shut = false;
    hull_pool_finish(pool);
    ck_assert_uint_eq(hull_pool_deliver(pool), 2);
    ck_assert(log.tickets[0] == first && log.tickets[1] == second);
    ck_assert_int_eq(hull_pool_poll(pool, first), HULL_JOB_UNKNOWN);
    hull_pool_stop(pool);
    ck_assert_uint_eq(log.count, 2);
}
END_TEST

START_TEST(a_full_pool_refuses_until_a_job_is_collected)
{
    hull_pool *pool = start_pool(_i);
    gate way = {.shut = false};
    hull_ticket tickets[POOL_JOBS];
    for (int i = 0; i < POOL_JOBS; i++)
        tickets[i] = hull_pool_submit(pool, gate_job(&way, 10), NULL, NULL);
    ck_assert_uint_eq(hull_pool_submit(pool, gate_job(&way, 10), NULL, NULL), 0);
    ck_assert_int_eq(hull_pool_wait(pool, tickets[3]), HULL_JOB_DONE);
    ck_assert_uint_ne(hull_pool_submit(pool, gate_job(&way, 10), NULL, NULL), 0);
    ck_assert_int_eq(hull_pool_wait(pool, tickets[3]), HULL_JOB_UNKNOWN);
    hull_pool_finish(pool);
    ck_assert_uint_eq(way.items, (size_t)10 * (POOL_JOBS + 1));
    hull_pool_stop(pool);
}
END_TEST

START_TEST(a_cancel_or_a_stop_drops_waiting_work_and_still_calls_back)
{
    is_owner = true;
    hull_pool *pool = start_pool(0);
    gate way = {.shut = false};
    deliveries log = {.count = 0};
    hull_ticket tickets[3];
    for (int i = 0; i < 3; i++)
        tickets[i] = hull_pool_submit(pool, gate_job(&way, 100), note_delivery, &log);
    ck_assert(hull_pool_cancel(pool, tickets[1]));
    ck_assert_int_eq(hull_pool_wait(pool, tickets[0]), HULL_JOB_DONE);
    ck_assert(!hull_pool_cancel(pool, tickets[0]));
    hull_pool_stop(pool);
    ck_assert_uint_eq(way.items, 100);
    ck_assert_uint_eq(log.count, 3);
    ck_assert(memcmp(log.tickets, tickets, sizeof tickets) == 0);
    ck_assert(log.statuses[0] == HULL_JOB_DONE && log.statuses[1] == HULL_JOB_CANCELLED &&
              log.statuses[2] == HULL_JOB_CANCELLED);
}
END_TEST

START_TEST(nothing_runs_after_a_cancel_or_a_stop_in_flight)
{
    for (int round = 0; round < 20; round++) {
        hull_pool *pool = start_pool(2);
        gate way = {.shut = false};
        hull_ticket ticket = hull_pool_submit(pool, gate_job(&way, SIZE_MAX / 2), NULL, NULL);
        await_entry(&way);
        size_t items = 0;
        if (round % 2) {
            ck_assert(hull_pool_cancel(pool, ticket));
            items = way.items;
            ck_assert_int_eq(hull_pool_poll(pool, ticket), HULL_JOB_CANCELLED);
        }
        hull_pool_stop(pool);
        ck_assert(round % 2 ? way.items == items : way.items > 0);
    }
}
END_TEST

START_TEST(a_job_whose_scene_has_changed_says_so)
{
    hull_pool *pool = start_pool(1);
    hull_scene *scene = hull_scene_init(scene_memory, sizeof scene_memory);
    hull_object ball = hull_scene_add(scene, &(hull_object_def){.shape = hull_sphere(8)});
    hull_request shot = {.query = {.start = {-20, 0, 0}, .end = {20, 0, 0}}};
    hull_result result;
    hull_batch batch = {.scene = scene, .requests = &shot, .results = &result, .count = 1};
    hull_ticket ticket = hull_pool_submit(pool, hull_batch_job(&batch), NULL, NULL);
    hull_pool_finish(pool);
    hull_scene_remove(scene, ball);
    ck_assert_int_eq(hull_pool_poll(pool, ticket), HULL_JOB_OUTDATED);
    ck_assert_uint_eq(result.hit.object, ball);
    hull_pool_stop(pool);
}
END_TEST

START_TEST(a_pool_will_not_start_in_memory_that_will_not_do)
{
    ck_assert_ptr_null(hull_pool_start(NULL, sizeof pool_memory, 1));
    ck_assert_ptr_null(hull_pool_start(pool_memory, HULL_POOL_SIZE(1) - 1, 1));
    ck_assert_ptr_null(hull_pool_start((char *)pool_memory + 4, HULL_POOL_SIZE(1), 1));
    ck_assert_ptr_null(hull_pool_start(pool_memory, sizeof pool_memory, HULL_POOL_MAX_WORKERS + 1));
}
END_TEST

#ifdef __GLIBC__
static void measure_stack(void *context, size_t first, size_t count)
{
    (void)first;
    (void)count;
    pthread_attr_t own;
    if (pthread_getattr_np(pthread_self(), &own) == 0) {
        pthread_attr_getstacksize(&own, context);
        pthread_attr_destroy(&own);
    }
}

START_TEST(workers_have_enough_stack_where_the_default_is_small)
{
    pthread_attr_t usual, small;
    ck_assert(pthread_getattr_default_np(&usual) == 0 && pthread_attr_init(&small) == 0);
    ck_assert(pthread_attr_setstacksize(&small, 0x20000) == 0 &&
              pthread_setattr_default_np(&small) == 0);
    hull_pool *pool = start_pool(1);
    ck_assert_int_eq(pthread_setattr_default_np(&usual), 0);
    size_t stack = 0;
    hull_job job = {.run = measure_stack, .context = &stack, .count = 1};
    hull_ticket ticket = hull_pool_submit(pool, job, NULL, NULL);
    /* A wait would run it on this thread. */
    while (hull_pool_poll(pool, ticket) == HULL_JOB_PENDING)
        sched_yield();
    hull_pool_stop(pool);
    ck_assert_uint_ge(stack, HULL_POOL_LEAST_STACK);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&small);
}
END_TEST
#endif

Suite *test_suite(void)
{
    const TTest *const tests[] = {bullets_miss_no_wall_and_give_the_same_events_on_the_pool,
                                  callbacks_come_on_the_owners_thread_in_the_order_submitted,
                                  a_cancel_or_a_stop_drops_waiting_work_and_still_calls_back,
                                  nothing_runs_after_a_cancel_or_a_stop_in_flight,
                                  a_job_whose_scene_has_changed_says_so,
                                  a_pool_will_not_start_in_memory_that_will_not_do,
                                  NULL};
    Suite *suite = suite_of("threads", tests);
    suite_add_loop(suite, batches_give_the_bits_of_single_calls_on_any_number_of_threads, 2);
    suite_add_loop(suite, a_full_pool_refuses_until_a_job_is_collected, 3);
#ifdef __GLIBC__
    suite_add_loop(suite, workers_have_enough_stack_where_the_default_is_small, 1);
#endif
    return suite;
}
