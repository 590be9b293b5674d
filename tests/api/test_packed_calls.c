/* What a packed call's transport cannot show from outside. */
#include "proto/packed.h"
#include "service/codec/json/json_read.h"
#include "service/host/process/host_create.h"
#include "service/net/common/packed_call.h"
#include "service/persist/arsenal_file.h"
#include "tests/support/suite.h"

/* Offsets and bits from proto/docs/packed-records.md. An actor has `id`, `position`, `aim` and
 * `velocity`, and a lane query `shooter` and `target`. */
enum { CROWD = 64, ACTOR_SIZE = 88, ACTOR_HAS = 0x1C1, LANE_SIZE = 24, LANE_HAS = 3 };
enum { TICK_SIZE = 48, TICK_HAS = 0x84, TICK_ACTORS = 24, TICK_LANES = 44 };

typedef struct {
    unsigned char bytes[8192];
    uint32_t size;
    pthread_t answered_on;
    sem_t answered;
} probe;

static unsigned char *add_section(probe *p, unsigned char *link, uint32_t count, uint32_t size)
{
    unsigned char *section = p->bytes + p->size;
    packed_set_u32(link, p->size);
    packed_set_u32(section, count);
    packed_set_u32(section + 4, size);
    p->size += PACKED_SECTION_SIZE + count * size;
    return section + PACKED_SECTION_SIZE;
}

static void pack_crowded_tick(probe *p)
{
    p->size = PACKED_HEADER_SIZE;
    unsigned char *tick = add_section(p, p->bytes + PACKED_AT_BODY, 1, TICK_SIZE);
    packed_set_u64(tick, TICK_HAS);
    unsigned char *actor = add_section(p, tick + TICK_ACTORS, CROWD, ACTOR_SIZE);
    unsigned char *lane = add_section(p, tick + TICK_LANES, CROWD, LANE_SIZE);
    for (uint64_t id = 1; id <= CROWD; id++, actor += ACTOR_SIZE, lane += LANE_SIZE) {
        packed_set_u64(actor, ACTOR_HAS);
        packed_set_u64(actor + 8, id);
        packed_copy_words(actor + 16, &(dvec3){(double)id, 0, 0}, sizeof(dvec3));
        packed_copy_words(actor + 40, &(dvec3){1, 0, 0}, sizeof(dvec3));
        packed_set_u64(lane, LANE_HAS);
        packed_set_u64(lane + 8, id);
        packed_set_u64(lane + 16, id % CROWD + 1);
    }
    packed_set_header(p->bytes, operations[OP_TICK].packed, 0, p->size);
}

static bool read_probe(call *c)
{
    const probe *p = c->context;
    if (packed_call_is(c))
        return packed_call_read(c, p->bytes, p->size);
    json_t *params = json_pack("{s:s}", "name", "w");
    const bool ok = call_decode_json(c, params);
    json_decref(params);
    return ok;
}

static void on_answer(call *c)
{
    probe *p = c->context;
    p->answered_on = pthread_self();
    sem_post(&p->answered);
}

START_TEST(a_tick_of_64_actors_and_lanes_stays_on_the_thread_that_brought_it)
{
    json_read_setup();
    settings chosen;
    settings_begin(&chosen);
    chosen.workers = 1;
    base_arsenal *shared = arsenal_file_load(NULL, 0, &chosen.limits.world, &(problem){0});
    host *h = host_create(&chosen, shared);
    probe p = {0};
    sem_init(&p.answered, 0, 0);
    pack_crowded_tick(&p);
    const call_source source = {.via = TRANSPORT_NNG, .read = read_probe, .answered = on_answer};
    call c;
    call_init(&c, h, &source, &p);
    c.op = &operations[OP_WORLD_CREATE];
    call_run(&c);
    for (int i = 0; i < 2; i++) {
        call_reset(&c);
        c.world_id = "w";
        ck_assert(packed_call_detect(&c, p.bytes, p.size));
        call_start(&c, true);
        sem_wait(&p.answered);
        ck_assert_msg(c.answer.status == 200, "%s", c.x.err.detail);
        ck_assert(pthread_equal(p.answered_on, pthread_self()));
    }
    call_release(&c);
    ck_assert(in_flight_close(&h->calls, 60));
    host_destroy(h);
    base_arsenal_destroy(shared);
}
END_TEST

START_TEST(an_answer_that_memory_could_not_hold_is_still_a_frame)
{
    const call c = {.op = &operations[OP_FIRE], .answer.body.failed = true};
    packed_spare spare;
    size_t size = 0;
    const char *frame = packed_call_body(&c, &spare, &size);
    ck_assert(packed_has_magic(frame, size) && size <= sizeof spare / 2);
    ck_assert_uint_eq(packed_u32(frame + PACKED_AT_SIZE), size);
    ck_assert_uint_eq(packed_u16(frame + PACKED_AT_STATUS), 503);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tick_of_64_actors_and_lanes_stays_on_the_thread_that_brought_it);
    tcase_add_test(tests, an_answer_that_memory_could_not_hold_is_still_a_frame);
}
