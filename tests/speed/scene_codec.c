/* What packing adds to a tick of the match: the client packs, the daemon reads and writes, and the
 * client unpacks. */
#include "clients/c/src/pack.h"
#include "clients/c/src/tables.h"
#include "clients/c/src/unpack.h"
#include "service/codec/packed/packed_read.h"
#include "service/codec/packed/packed_write.h"
#include "tests/speed/remote.h"
#include "tests/speed/scenes.h"

enum { TICKS = 800 };

typedef struct {
    remote_request request;
    bytes frame, unpacked;
    buffer answer;
    arena request_memory, reply_memory;
} workspace;

static double time_codec(workspace *s, world *w, const dr_tick *tick)
{
    problem err;
    packed_request request = {0};
    s->frame.size = s->answer.size = 0;
    arena_reset(&s->request_memory);
    double start = measure_wall_ns();
    downrange_pack(&s->frame, &downrange_tick, (request_labels){.world = "match"}, tick);
    REQUIRE(packed_read(s->frame.data, s->frame.size, &request, &s->request_memory, &err), "%s",
            err.detail);
    const double inwards = measure_wall_ns() - start;

    const msg_tick_reply reply = bench_tick(w, request.message, &s->reply_memory);
    const void *unpacked;
    start = measure_wall_ns();
    packed_write(&s->answer, request.op, &msg_tick_reply_type, &reply);
    REQUIRE(downrange_unpack((const unsigned char *)s->answer.bytes, s->answer.size,
                             &downrange_tick, &s->unpacked, &unpacked) == DR_OK,
            "a reply could not be unpacked");
    return inwards + measure_wall_ns() - start;
}

void scene_codec(bench *b)
{
    static const allocator heap = {downrange_reallocate, NULL};
    match m = match_create(b->stage, CROWD_FULL, true);
    world *w = bench_create_world(b, b->stage->level, &m.crowd, MATCH_BOLT);
    workspace s = {.frame.from = &heap, .unpacked.from = &heap};
    samples times = {0}, request_sizes = {0}, reply_sizes = {0};
    for (int number = 1; number <= MATCH_WARM_UP + bench_rounds(b, TICKS); number++) {
        const msg_tick request = match_request(&m, number, match_shortfall(&m, w));
        const double spent = time_codec(&s, w, remote_translate(&request, &s.request));
        if (number <= MATCH_WARM_UP)
            continue;
        samples_add(&times, spent);
        samples_add(&request_sizes, (double)s.frame.size);
        samples_add(&reply_sizes, (double)s.answer.size);
    }
    report_add(&b->report, (row){"Match tick, packed codec alone", .ours = samples_finish(&times)});
    report_note(&b->report, "Match: a packed request has %.0f bytes, and its reply %.0f.",
                samples_finish(&request_sizes).median, samples_finish(&reply_sizes).median);
    downrange_bytes_release(&s.frame);
    downrange_bytes_release(&s.unpacked);
    buffer_release(&s.answer);
    arena_release(&s.request_memory);
    arena_release(&s.reply_memory);
    world_destroy(w);
    match_destroy(&m);
}
