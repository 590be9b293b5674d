/* Every operation, with each of its allocations failing in turn: ours, and jansson's. The Makefile
 * has the linker send this program's calls to the allocator here. */
#include <stdatomic.h>
#include <stdlib.h>

#include "service/base/mem.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/host/worlds/rig.h"

static atomic_long to_spare, to_fail, failed;

static bool fails(void)
{
    if (to_fail <= 0 || to_spare-- > 0)
        return false;
    to_fail--;
    failed++;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return fails() ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

#define LIMIT "max_memory_bytes"
#define AT_2 "'shooter': 1, 'target': 2"
#define LINE "'muzzle': [0, 0, 0], 'target': [9, 0, 0]"

/* "w" has a bullet in flight, which will pass an actor, set him alight and burst on the wall. */
static const char creation[] =
    "{'name': 'w', 'level': 'yard', 'record': true, 'arsenal': {"
    "'bullets': {'slow': {'speed': 40, 'gravity_scale': 0.01, 'meta': {'its text is long': 1}, "
    "'penetrate': {'actors': 1},"
    "'chain': {'bullet': 'shard'}, 'attack': {'damage': 1, 'effects': [{'name': 'fire', "
    "'duration': 1, 'damage': 1}]}},"
    "'shard': {'count': 20, 'penetrate': {'map': true}}},"
    "'weapons': {'gun': {'modes': [{'bullet': 'slow', 'interval': 0.3}]}}},"
    "'actors': [{'id': 1, 'team': 1, 'weapons': ['gun']}, {'id': 2, 'position': [12, 0, 0]}]}";

/* An operation that has no row is sent without fields. A row that ends in -1 is refused. */
static const rig_request script[] = {
    {.op = OP_WORLD_CREATE,
     NULL,
     "{'name': 'x', 'level': 'yard', 'record': true, 'rules': {'allies': [[1, 2]]},"
     "'arsenal': {'bullets': {'b': {'extends': 'launcher_rocket'}}}, 'obstacles': [{'id': 1, "
     "'center': "
     "[5, 5, 0], 'half_size': [1, 1, 1]}], 'actors': [{'id': 1, 'name': 'a', 'weapons': "
     "['ak47']}]}",
     .key = "k"},
    {.op = OP_WORLD_UPDATE,
     "w",
     "{'rules': {'gravity': 3}, 'arsenal': {'bullets': {'slow': {'speed': 30}}, 'bodies': "
     "{'human': {'shapes': [{'zone': 'z', 'sphere': {'center': [0, 0, 1], 'radius': 1}}]}}}}",
     .key = "k"},
    {.op = OP_TICK,
     "w",
     "{'dt': 0.9, 'after': 0, 'actors': [{'id': 3, 'team': 1, 'name': 'a', 'position': [3, 3, 0],"
     "'weapons': ['ak47']}, {'id': 4, 'weapons': ['none']}], 'obstacles': [{'id': 1, 'center': "
     "[5, 5, 0], 'half_size': [1, 1, 1], 'material': 'm'}], 'commands': [{'actor': 3, 'do': "
     "'fire', 'target': 2, 'only_if_clear': true}], 'lanes': [{" AT_2 "}]}",
     .key = "k"},
    {.op = OP_TICK,
     "w",
     "{'dt': 0.1, 'actors': [{'id': 2, 'driven': true}], 'commands': [{'actor': 2, 'do': 'move', "
     "'direction': [1, 0, 0]}]}",
     .key = "k"},
    {.op = OP_TICK, "w", "{'dt': -1}", .key = "k"},
    {.op = OP_TICKS,
     NULL,
     "{'ticks': [{'world': 'w', 'dt': 0.1}, {'world': 'v', 'dt': 1}]}",
     .key = "k"},
    {.op = OP_FIRE, "v", "{'actor': 1, 'prediction': 7}", .key = "k"},
    {.op = OP_BULLET_SPAWN, "w", "{'actor': 1, 'bullet': 'shard'}", .key = "k"},
    {.op = OP_LANES, "w", "{'lanes': [{" AT_2 ", 'flight': true}]}", .key = "k"},
    {.op = OP_TRACE,
     "w",
     "{'rays': [{'origin': [1, 0, 1], 'direction': [1, 0, 0], 'rewind': 0.1}]}"},
    {.op = OP_PREVIEW, "w", "{'actor': 1, 'bullet': 'slow'}"},
    {.op = OP_SIGHT, "w", "{'sights': [{'actor': 1}]}"},
    {.op = OP_ODDS, "w", "{'odds': [{" AT_2 ", 'samples': 2}]}"},
    {.op = OP_THREATS, "w", "{'threats': [{'actor': 2}]}"},
    {.op = OP_AIM, "w", "{" AT_2 "}"},
    {.op = OP_EVENTS, "w", "{'after': 0}"},
    {.op = OP_VIEW,
     "w",
     "{'after': 0, 'record_lanes': true, 'arsenal': true, 'preview': {'actor': 1, 'bullet': "
     "'slow'},"
     "'lanes': [{" AT_2 "}]}"},
    {.op = OP_WORLD_FORK, "w", "{'name': 'x', 'seed': 18446744073709551615}", .key = "k"},
    {.op = OP_WORLD_RESTORE, NULL, "{'name': 'x'}", .key = "k"},
    {.op = OP_SNAPSHOT_PUT, "v", .key = "k"},
    {.op = OP_WORLD_DELETE, "w", .key = "k"},
    {.op = OP_LEVEL_PUT,
     NULL,
     "{'name': 'new'}",
     "k",
     .upload = {YARD "v 1 2 3\nusemtl glass\nf 1 2 5\n", sizeof YARD + 28}},
    {.op = OP_LEVEL_GET, NULL, "{'name': 'yard'}"},
    {.op = OP_LEVEL_DELETE, NULL, "{'name': 'yard'}", .key = "k"},
    {.op = OP_RULES_PROJECT_POSITION,
     NULL,
     "{'position': [0, 0, 0], 'velocity': [1, 0, 0], 'seconds': 1}"},
    {.op = OP_RULES_DISTANCE_TO_LANE, NULL, "{'point': [1, 1, 0], " LINE "}"},
    {.op = OP_RULES_SIDESTEP_OFFSET, NULL, "{'friend': [1, 0, 0], " LINE "}"},
    {.op = OP_RULES_WITHIN_MUZZLE_CLEARANCE, NULL, "{'distance': 1}"},
    {.op = OP_RULES_SECONDS_UNTIL_LANE_CLEARS, NULL, "{'closest_approach': 0, 'rate': 1}"},
    {.op = OP_DRAIN, NULL, "{'seconds': -1}"},
    {.op = OP_PAGE_FILE, NULL, "{'file': 'index.html'}"},
};

static const char *const world_ids[] = {"w", "v", "x"};
enum { WORLDS = sizeof world_ids / sizeof *world_ids, PARTS = WORLDS + 1 };

/* Each world's hash, then the levels. Each part changes as a whole. */
typedef struct {
    rig_text parts[PARTS];
} state;

typedef struct {
    rig_request request;
    int status;
    state before, after;
} step;

static state read_state(rig *r)
{
    state s = {0};
    for (size_t i = 0; i < WORLDS; i++) {
        rig_mend(r, world_ids[i]);
        if (rig_send(r, (rig_request){.op = OP_WORLD_DUMP, .world = world_ids[i]}) != 404)
            s.parts[i] = rig_hash(r, world_ids[i]);
    }
    snprintf(s.parts[WORLDS].text, sizeof(rig_text), "%zu", levels_count(r->host->levels));
    return s;
}

static bool same(const state *a, const state *b)
{
    for (size_t i = 0; i < PARTS; i++)
        if (strcmp(a->parts[i].text, b->parts[i].text) != 0)
            return false;
    return true;
}

static rig *set_stage(bool on_disk)
{
    rig *r = rig_create(on_disk);
    r->settings.fsync = FSYNC_NEVER;
    rig_start(r);
    buffer_reserve(&r->body, 1 << 20); /* So that the rig takes no memory while failures are on. */
    /* The keys give their tables room, except that of "v". */
    CALL(r, 200, "", OP_LEVEL_PUT, NULL, "{'name': 'yard'}", "first", TEXT_SPAN(YARD));
    CALL(r, 201, "", OP_WORLD_CREATE, NULL, creation);
    CALL(r, 200, "bullet_spawn", OP_TICK, "w", PRESS, "first");
    CALL(r, 201, "", OP_WORLD_CREATE, NULL,
         "{'name': 'v', 'actors': [{'id': 1, 'weapons': ['ak47']}]}");
    return r;
}

typedef struct {
    const step *step;
    long spared, failures, stages;
    rig *rig;
} trial;

#define REQUIRE(t, condition)                                                                      \
    ck_assert_msg(condition, "%s, failing %ld after %ld: not %s; the last answer was %.200s",      \
                  operations[(t)->step->request.op].name, (t)->failures, (t)->spared, #condition,  \
                  (t)->rig->body.bytes)

static bool said(const trial *t, const char *text)
{
    return strstr(t->rig->body.bytes, text) != NULL;
}

static bool was_overloaded(const trial *t, size_t part)
{
    const rig_request dump = {.op = OP_WORLD_DUMP, .world = world_ids[part % WORLDS]};
    return part < WORLDS && rig_send(t->rig, dump) == 200 && !said(t, "\"overloads\":0");
}

/* Judges the answer and the state that it left. Returns what a retry must leave. */
static state judge(const trial *t, int status, bool *did_nothing)
{
    const step *s = t->step;
    const bool is_refused = status == 503 || said(t, "\"status\":503");
    const bool may_have_run = said(t, "may have run") || (is_refused && status != 503);
    const bool told_of_overload = !is_refused && said(t, LIMIT);
    REQUIRE(t, is_refused ? said(t, LIMIT) : status == s->status);
    *did_nothing = status == 503;
    if (!operations[s->request.op].changes)
        return s->before;
    const state now = read_state(t->rig);
    *did_nothing &= same(&now, &s->before);
    state wanted = s->after;
    for (size_t i = 0; i < PARTS; i++) {
        const bool is_untouched = strcmp(now.parts[i].text, s->before.parts[i].text) == 0;
        const bool is_whole = strcmp(now.parts[i].text, s->after.parts[i].text) == 0;
        if (is_refused && is_untouched)
            continue;
        REQUIRE(t, !is_refused || may_have_run);
        REQUIRE(t, is_whole || ((told_of_overload || may_have_run) && was_overloaded(t, i)));
        wanted.parts[i] = now.parts[i];
    }
    return wanted;
}

static void retry(const trial *t, const state *wanted, bool was_refused, bool on_disk)
{
    if (on_disk) {
        rig_crash(t->rig);
        rig_start(t->rig);
    }
    const int status = rig_send(t->rig, t->step->request);
    REQUIRE(t, status == t->step->status || (!was_refused && said(t, "answer_expired")));
    const state end = read_state(t->rig);
    REQUIRE(t, same(&end, wanted));
    const rig_request download = {.op = OP_RECORDING_GET, .world = "w"};
    if (on_disk && rig_send(t->rig, download) == 200)
        REQUIRE(t, rig_replay(t->rig, SPAN(t->rig->body), NULL));
}

/* Fails one allocation after another on one stage, for as long as that leaves no trace on it, so
 * that each attempt is also the retry of the one before. False once the operation has no more. */
static bool fail_on_one_stage(trial *t, bool on_disk)
{
    const size_t at_first = mem_in_use();
    t->rig = set_stage(on_disk);
    t->stages++;
    for (bool is_fresh = true; is_fresh; t->spared++) {
        const size_t in_use = mem_in_use();
        failed = 0;
        to_spare = t->spared;
        to_fail = t->failures;
        const int status = rig_send(t->rig, t->step->request);
        to_fail = 0;
        REQUIRE(t, failed > 0 || status == t->step->status);
        bool was_refused;
        const state wanted = judge(t, status, &was_refused);
        is_fresh = was_refused && mem_in_use() == in_use;
        if (!is_fresh)
            retry(t, &wanted, was_refused, on_disk);
    }
    rig_destroy(t->rig);
    ck_assert_uint_eq(mem_in_use(), at_first);
    return failed > 0;
}

static void fail_each_allocation(rig_request request, long failures, bool on_disk)
{
    rig *control = set_stage(false);
    CALL(control, 200, "", OP_SNAPSHOT_GET, "w");
    buffer snapshot = rig_take_body(control);
    if (request.op == OP_WORLD_RESTORE || request.op == OP_SNAPSHOT_PUT)
        request.upload = SPAN(snapshot);
    step s = {.request = request, .before = read_state(control)};
    s.status = rig_send(control, request);
    ck_assert_msg(s.status < 300 || (request.params && strstr(request.params, "-1}")),
                  "%s needs a row: %s", operations[request.op].name, control->body.bytes);
    s.after = read_state(control);
    rig_crash(control);

    trial t = {.step = &s, .failures = failures};
    while (fail_on_one_stage(&t, on_disk))
        continue;
    ck_assert_int_gt(t.spared, 1);
    printf("%s: %ld allocations on %ld stages\n", operations[request.op].name, t.spared - 1,
           t.stages);
    buffer_release(&snapshot);
    rig_destroy(control);
}

static void fail_every_operation(long failures, bool on_disk)
{
    rig *keeper = rig_create(false); /* Of the standard arsenal, which is slow to load. */
    mem_set_budget((size_t)1 << 30);
    for (operation_id op = 0; op < OP_COUNT; op++) {
        bool has_row = false;
        for (size_t i = 0; i < sizeof script / sizeof *script; i++) {
            has_row |= script[i].op == op;
            if (script[i].op == op && (!on_disk || operations[op].changes))
                fail_each_allocation(script[i], failures, on_disk);
        }
        if (!has_row && !on_disk)
            fail_each_allocation(
                (rig_request){.op = op, .world = operations[op].in_world ? "w" : NULL}, failures,
                false);
    }
    buffer gltf = gltf_sample(gltf_scene_samples[0].members, GLTF_EMBEDDED);
    fail_each_allocation(
        (rig_request){.op = OP_LEVEL_PUT, NULL, "{'name': 'new'}", "k", SPAN(gltf)}, failures,
        on_disk);
    buffer_release(&gltf);
    rig_destroy(keeper);
}

START_TEST(one_allocation_fails)
{
    fail_every_operation(1, false);
}
END_TEST

START_TEST(every_allocation_fails_from_one_on)
{
    fail_every_operation(1L << 40, false);
}
END_TEST

START_TEST(one_allocation_fails_and_the_daemon_is_then_killed)
{
    fail_every_operation(1, true);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, one_allocation_fails);
    tcase_add_test(tests, every_allocation_fails_from_one_on);
    tcase_add_test(tests, one_allocation_fails_and_the_daemon_is_then_killed);
}
