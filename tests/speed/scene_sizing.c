/* What a world costs a real daemon that holds many: processor time, memory and disk. */
#define _GNU_SOURCE /* NOLINT: the name is glibc's. For nftw. */
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/speed/match_json.h"
#include "tests/speed/remote.h"
#include "tests/speed/scenes.h"

enum { TIMED_TICKS = 240, JSON_WARM_UP = 30, NAME_SIZE = 64, OPEN_FOLDERS = 8 };
/* No two worlds are at the same tick, or each would warm the caches for the next. */
enum { STAGGER_TICKS = 7 };
enum { PACKED, JSON, JOURNALLED, WAYS };

typedef struct {
    size_t actors;
    int worlds;
    int filling_ticks; /* Enough for a world's events, keys and answers to reach their limits. */
    const char *name, *time_rows[WAYS], *memory_row, *journal_row;
} world_kind;

#define KIND(actors, worlds, filling_ticks, name)                                                  \
    {                                                                                              \
        actors, worlds, filling_ticks, name,                                                       \
            {name ": daemon's CPU a tick, packed", name ": the same in JSON over HTTP",            \
             name ": the same packed, journalled"},                                                \
            name ": resident memory", name ": written a second, journalled"                        \
    }

typedef struct {
    const world_kind *kind;
    int worlds;
    match match;
    size_t *launches; /* By tick. */
    int rounds;       /* So far. In each, every world takes a tick. */
    remote remote;
    dr_client *client;
    remote_request request;
    buffer text;
} fleet;

static void name_world(char name[NAME_SIZE], int index)
{
    (void)snprintf(name, NAME_SIZE, "w%d", index);
}

/* A world in this process learns how many projectiles each tick must launch. */
static void rehearse(const bench *b, fleet *f)
{
    const int ticks =
        f->worlds * STAGGER_TICKS + f->kind->filling_ticks + JSON_WARM_UP + 2 * TIMED_TICKS;
    f->launches = measure_alloc((size_t)ticks + 1, sizeof *f->launches);
    world *pilot = bench_create_world(b, b->stage->level, &f->match.crowd, MATCH_BOLT);
    arena memory = {0};
    for (int number = 1; number <= ticks; number++) {
        f->launches[number] = match_shortfall(&f->match, pilot);
        match_play(&f->match, pilot, number, &memory);
    }
    match_verify(&f->match, pilot, ticks);
    arena_release(&memory);
    world_destroy(pilot);
}

static void tick_world(fleet *f, int index, int number, bool in_json)
{
    const msg_tick request = match_request(&f->match, number, f->launches[number]);
    char name[NAME_SIZE], line[2 * NAME_SIZE], key[NAME_SIZE];
    name_world(name, index);
    if (!in_json) {
        const dr_tick *tick = remote_translate(&request, &f->request);
        REQUIRE(remote_tick(f->client, name, tick)->lanes.count == f->kind->actors,
                "a world lost a lane");
        return;
    }
    f->text.size = 0;
    match_json_write(&f->text, &request);
    (void)snprintf(line, sizeof line, "POST /v1/worlds/%s/tick", name);
    (void)snprintf(key, sizeof key, "%d", number);
    web_call(&f->remote.http, line, key, f->text.bytes, f->text.size);
}

/* Returns the daemon's mean time for a tick, which unlike a median counts its snapshots. */
static double play(fleet *f, int rounds, bool in_json)
{
    const double start = child_cpu_ns(f->remote.daemon.pid);
    for (const int last = f->rounds + rounds; f->rounds < last; f->rounds++)
        for (int i = 0; i < f->worlds; i++)
            tick_world(f, i, i * STAGGER_TICKS + f->rounds + 1, in_json);
    return (child_cpu_ns(f->remote.daemon.pid) - start) / rounds / f->worlds;
}

/* Starts a daemon and fills its worlds. Returns the resident memory that each added. */
static double launch(const bench *b, fleet *f, const char *data_dir)
{
    f->remote = remote_start(b, data_dir);
    f->client = remote_client(f->remote.daemon.tcp_url);
    f->rounds = 0;
    const double empty = child_resident_bytes(f->remote.daemon.pid);
    for (int i = 0; i < f->worlds; i++) {
        char name[NAME_SIZE];
        name_world(name, i);
        remote_create_world(&f->remote, name, &f->match.crowd);
        for (int number = 1; number <= i * STAGGER_TICKS; number++)
            tick_world(f, i, number, false);
    }
    play(f, f->kind->filling_ticks, false);
    return (child_resident_bytes(f->remote.daemon.pid) - empty) / f->worlds;
}

static void land(fleet *f)
{
    dr_client_destroy(f->client);
    remote_stop(&f->remote);
}

static void require_full_events(fleet *f)
{
    const web_body body =
        web_call(&f->remote.http, "GET /v1/worlds/w0/events?after=0", NULL, "", 0);
    REQUIRE(strstr(body.bytes, "\"missed\":") && !strstr(body.bytes, "\"missed\":0"),
            "a world's events have not filled");
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    return remove(path);
}

/* Returns the time of a tick, and the bytes that a world writes in a second of its own. */
static double play_journalled(const bench *b, fleet *f, double *written)
{
    char folder[] = "/tmp/downrange-bench-XXXXXX";
    REQUIRE(mkdtemp(folder), "cannot make a data folder");
    launch(b, f, folder);
    const double before = child_written_bytes(f->remote.daemon.pid);
    const double time = play(f, 2 * TIMED_TICKS, false);
    *written = (child_written_bytes(f->remote.daemon.pid) - before) / f->worlds /
               (2 * TIMED_TICKS * TICK_SECONDS);
    land(f);
    REQUIRE(nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0, "cannot remove %s",
            folder);
    return time;
}

static void size_up(bench *b, const world_kind *kind)
{
    fleet f = {kind, bench_rounds(b, kind->worlds),
               .match = match_create(b->stage, kind->actors, true)};
    rehearse(b, &f);
    double times[WAYS], written;
    const double resident = launch(b, &f, NULL);
    require_full_events(&f);
    times[PACKED] = play(&f, TIMED_TICKS, false);
    play(&f, JSON_WARM_UP, true);
    times[JSON] = play(&f, TIMED_TICKS, true);
    land(&f);
    times[JOURNALLED] = play_journalled(b, &f, &written);

    for (int way = 0; way < WAYS; way++)
        report_add(&b->report, (row){kind->time_rows[way], .ours.median = times[way]});
    report_add(&b->report, (row){kind->memory_row, .ours.median = resident, .in_bytes = true});
    report_add(&b->report, (row){kind->journal_row, .ours.median = written, .in_bytes = true});
    const double tick_ns = TICK_SECONDS * 1e9;
    report_note(&b->report,
                "%s: of %d in one daemon. At 60 Hz a core is full with %.0f packed, %.0f in JSON, "
                "or %.0f packed and journalled.",
                kind->name, f.worlds, floor(tick_ns / times[PACKED]), floor(tick_ns / times[JSON]),
                floor(tick_ns / times[JOURNALLED]));
    buffer_release(&f.text);
    mem_free(f.launches);
    match_destroy(&f.match);
}

void scene_sizing(bench *b)
{
    static const world_kind kinds[] = {KIND(CROWD_FULL, 16, 1024, "64-actor match"),
                                       KIND(CROWD_FIGHT, 32, 2000, "8-actor fight")};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        size_up(b, &kinds[i]);
}
