/* Writes the firefight's script to standard output, or with the argument `driven` the romp's, or
 * with `carnival` the carnival's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "proto/generated/messages.h"
#include "service/codec/json/json_read.h"
#include "service/codec/mesh/mesh_file.h"
#include "service/codec/tagged/tagged.h"
#include "tests/portable/script.h"
#include "tests/sim/carnival.h"
#include "tests/sim/romp.h"

extern const unsigned char standard_arsenal_json[];

static void put_part(part_kind kind, const void *bytes, size_t size)
{
    const unsigned char header[PART_HEADER_BYTES] = {
        (unsigned char)kind, (unsigned char)size, (unsigned char)(size >> 8),
        (unsigned char)(size >> 16), (unsigned char)(size >> 24)};
    if (fwrite(header, 1, sizeof header, stdout) != sizeof header ||
        fwrite(bytes, 1, size, stdout) != size)
        exit(EXIT_FAILURE);
}

static void put_message(part_kind kind, const message_type *type, const char *text)
{
    arena memory = {0};
    buffer bytes = {0};
    problem err = {0};
    char *json = arena_text(&memory, text);
    void *message = arena_alloc(&memory, 1, type->size);
    for (char *quote = json; kind != PART_ARSENAL && quote && (quote = strchr(quote, '\''));)
        *quote = '"';
    if (!json || !message || !json_read(json, strlen(json), type, message, &memory, &err)) {
        (void)fprintf(stderr, "%s: %s\n", err.pointer, err.detail);
        exit(EXIT_FAILURE);
    }
    tagged_write(&bytes, type, message);
    put_part(kind, bytes.bytes, bytes.size);
    buffer_release(&bytes);
    arena_release(&memory);
}

/* Its vertices, its triangles, and each of its materials. */
static void put_level(void)
{
    problem err;
    level *stage = mesh_file_load(firefight_level, strlen(firefight_level), 1000, &err);
    if (!stage)
        exit(EXIT_FAILURE);
    const mesh *m = level_mesh(stage);
    put_part(PART_LEVEL, m->vertices, m->vertex_count * sizeof *m->vertices);
    put_part(PART_LEVEL, m->triangles, m->triangle_count * sizeof *m->triangles);
    for (size_t i = 0; i < m->material_count; i++)
        put_part(PART_LEVEL, m->materials[i], strlen(m->materials[i]) + 1);
    level_release(stage);
}

static void put_firefight(firefight *f)
{
    put_message(PART_CREATE, &msg_world_create_type, firefight_begin(f, 1));
    for (int i = 0; i < FIREFIGHT_CALLS; i++) {
        bool is_update;
        const char *request = firefight_next(f, &is_update);
        put_message(is_update ? PART_UPDATE : PART_TICK,
                    is_update ? &msg_world_update_type : &msg_tick_type, request);
    }
}

static void put_romp(firefight *f)
{
    put_message(PART_CREATE, &msg_world_create_type, romp_begin(f, 1));
    for (int i = 0; i < ROMP_CALLS; i++)
        put_message(PART_TICK, &msg_tick_type, romp_next(f));
}

static void put_carnival(firefight *f)
{
    put_message(PART_CREATE, &msg_world_create_type, carnival_begin(f, 1));
    for (int i = 0; i < CARNIVAL_CALLS; i++)
        put_message(PART_TICK, &msg_tick_type, carnival_next(f));
}

int main(int argc, char **argv)
{
    firefight f;
    json_read_setup();
    put_level();
    put_message(PART_ARSENAL, &msg_arsenal_type, (const char *)standard_arsenal_json);
    (argc == 1 ? put_firefight : strcmp(argv[1], "driven") == 0 ? put_romp : put_carnival)(&f);
    firefight_end(&f);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
