/* Plays the script on standard input in several threads at once, which share its level and library.
 * Each prints its world's last hash, and a digest of every reply on the way.
 *
 *   play_script THREADS */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "service/base/message.h"
#include "service/codec/json/json_parse.h"

#include "service/codec/tagged/tagged.h"
#include "service/persist/world_hash.h"
#include "service/sim/world_save.h"
#include "tests/portable/script.h"

enum { MOST_THREADS = 16, MOST_MATERIALS = 16 };

typedef struct {
    const unsigned char *next, *end;
    level *stage;
    const base_arsenal *shared;
    msg_sim_limits limits;
} script;

typedef struct {
    part_kind kind;
    const unsigned char *bytes;
    size_t size;
} part;

/* Reading tagged bytes asks jansson whether a `meta` is JSON. The script's came from jansson, and
 * the cross build has none to link, so these two answer for it. */
json_t *json_parse(const char *text, size_t size, size_t flags, json_error_t *error)
{
    static json_t valid = {JSON_NULL, (size_t)-1};
    (void)text, (void)size, (void)flags, (void)error;
    return &valid;
}

void json_delete(json_t *json)
{
    (void)json;
}

static void require(bool ok, const problem *err)
{
    if (!ok) {
        (void)fprintf(stderr, "play_script: %s %s\n", err->pointer, err->detail);
        _Exit(EXIT_FAILURE);
    }
}

static part take(script *s)
{
    const unsigned char *at = s->next;
    require(s->end - at >= PART_HEADER_BYTES, &(problem){.detail = "the script is cut short"});
    const size_t size = at[1] | (size_t)at[2] << 8 | (size_t)at[3] << 16 | (size_t)at[4] << 24;
    s->next += PART_HEADER_BYTES + size;
    return (part){(part_kind)at[0], at + PART_HEADER_BYTES, size};
}

static void *decode(part p, const message_type *type, arena *memory)
{
    problem err = {0};
    void *message = arena_alloc(memory, 1, type->size);
    require(message && tagged_read(p.bytes, p.size, 1 << 20, type, message, memory, &err), &err);
    return message;
}

/* Every mesh is a triangle of plywood, with another behind it. */
static level *find_mesh(void *context, const char *digest)
{
    static const dvec3 vertices[] = {{-0.3, -3, 0}, {-0.3, 3, 0}, {-0.3, 0, 5},
                                     {0.3, -3, 0},  {0.3, 3, 0},  {0.3, 0, 5}};
    static const mesh_triangle triangles[] = {{{0, 1, 2}, 0}, {{3, 4, 5}, 0}};
    static const char *const materials[] = {"plywood"};
    (void)context, (void)digest;
    return level_create(&(mesh){vertices, 6, triangles, 2, materials, 1});
}

static void *play(void *argument)
{
    script s = *(const script *)argument;
    arena memory = {0};
    buffer replies = {0};
    problem err = {0};
    world *w = world_create(decode(take(&s), &msg_world_create_type, &memory), s.stage,
                            &(mesh_source){find_mesh, NULL}, s.shared, &s.limits, &err);
    require(w, &err);
    uint64_t digest = 0;
    while (s.next < s.end) {
        const part p = take(&s);
        msg_tick_reply reply = {0};
        arena_reset(&memory);
        require(p.kind == PART_UPDATE
                    ? world_update(w, decode(p, &msg_world_update_type, &memory), &err)
                    : world_tick(w, decode(p, &msg_tick_type, &memory), &memory, &reply, &err),
                &err);
        replies.size = 0;
        tagged_write(&replies, &msg_tick_reply_type, &reply);
        digest = XXH3_64bits_withSeed(replies.bytes, replies.size, digest);
    }
    char hash[WORLD_HASH_SIZE];
    require(world_hash(w, NULL, hash, &err), &err);
    printf("sim_version %d hash %s replies %016llx\n", SIM_VERSION, hash,
           (unsigned long long)digest);
    world_destroy(w);
    buffer_release(&replies);
    arena_release(&memory);
    return NULL;
}

static level *take_level(script *s, arena *memory)
{
    const part vertices = take(s), triangles = take(s);
    const char *materials[MOST_MATERIALS];
    mesh m = {arena_copy(memory, vertices.bytes, vertices.size, 1),
              vertices.size / sizeof(dvec3),
              arena_copy(memory, triangles.bytes, triangles.size, 1),
              triangles.size / sizeof(mesh_triangle),
              materials,
              0};
    while (s->next[0] == PART_LEVEL && m.material_count < MOST_MATERIALS)
        materials[m.material_count++] = (const char *)take(s).bytes;
    return m.vertices && m.triangles ? level_create(&m) : NULL;
}

int main(int argc, char **argv)
{
    const long count = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    require(count >= 1 && count <= MOST_THREADS, &(problem){.detail = "give 1 to 16 threads"});
    buffer input = {0};
    char block[65536];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;)
        buffer_append(&input, block, size);

    arena memory = {0};
    problem err = {0};
    script s = {.next = (unsigned char *)input.bytes,
                .end = (unsigned char *)input.bytes + input.size};
    message_fill_defaults(&msg_sim_limits_type, &s.limits, 1);
    s.stage = take_level(&s, &memory);
    base_arsenal *shared =
        base_arsenal_create(decode(take(&s), &msg_arsenal_type, &memory), NULL, &s.limits, &err);
    require(s.stage && shared, &err);
    s.shared = shared;

    pthread_t threads[MOST_THREADS];
    for (long i = 0; i < count; i++)
        require(pthread_create(&threads[i], NULL, play, &s) == 0,
                &(problem){.detail = "no thread"});
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    base_arsenal_destroy(shared);
    level_release(s.stage);
    arena_release(&memory);
    buffer_release(&input);
    return EXIT_SUCCESS;
}
