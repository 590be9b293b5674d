#include "tests/fuzz/fuzz.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "service/codec/json/json_read.h"
#include "service/codec/mesh/mesh_file.h"
#include "service/persist/arsenal_file.h"

const char fuzz_level_file[] =
    "usemtl brick\nv 30 -50 -5\nv 30 50 -5\nv 30 50 20\nv 30 -50 20\nf 1 2 3 4\n";

const char fuzz_world_json[] =
    "{\"name\": \"arena\", \"level\": \"yard\", \"record\": true, \"arsenal\": {"
    "\"weapons\": {\"gun\": {\"magazine\": 5, \"modes\": [{\"bullet\": \"slug\"},"
    "{\"bullet\": \"spark\", \"trigger\": \"burst\"}]}},"
    "\"bullets\": {\"spark\": {\"hitscan\": true, \"attack\": {\"damage\": 1}},"
    "\"slug\": {\"speed\": 9, \"gravity_scale\": 0.1, \"bounce\": {\"count\": 2},"
    "\"penetrate\": {\"power\": 3}, \"attack\": {\"damage\": 9, \"impulse\": 3}, \"chain\": "
    "{\"bullet\": "
    "\"spark\"}, \"shootable\": {\"bullet\": \"spark\"}}}},"
    "\"obstacles\": [{\"id\": 1, \"min\": [-40, -40, -1], \"max\": [40, 40, 0]},"
    "{\"id\": 2, \"min\": [3, 1, 0], \"max\": [3.1, 4, 2], \"material\": \"plywood\","
    "\"health\": 20, \"on_break\": \"launcher_grenade\"}],"
    "\"actors\": [{\"id\": 1, \"team\": 1, \"weapons\": [\"gun\", \"ak47\"]},"
    "{\"id\": 2, \"driven\": true, \"team\": 2, "
    "\"position\": [8, 0, 0], \"aim\": [-1, 0, 0], \"weapons\": "
    "[\"gun\"]},"
    "{\"id\": 3, \"team\": 1, \"position\": [4, -1, 0], \"velocity\": [0, 1, 0],"
    "\"weapons\": [\"spell_staff\", \"beam_gun\"]},"
    "{\"id\": 4, \"team\": 2, \"position\": [6, 3, 0], \"body\": \"human_hitboxes\","
    "\"weapons\": [\"rocket_launcher\", \"longbow\"]},"
    "{\"id\": 5, \"team\": 1, \"position\": [2, 2, 1], \"driven\": true, \"weapons\": [\"gun\"]}]}";

const fuzz_target *fuzz_find(const char *name)
{
    static const fuzz_target *const targets[] = {&fuzz_request,   &fuzz_packed,   &fuzz_obj,
                                                 &fuzz_gltf,      &fuzz_snapshot, &fuzz_journal,
                                                 &fuzz_simulation};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        if (strcmp(targets[i]->name, name) == 0)
            return targets[i];
    return NULL;
}

void fuzz_fail(const char *condition, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("fault: %s does not hold: ", condition);
    vprintf(format, arguments);
    va_end(arguments);
    puts("");
    (void)fflush(stdout);
    abort();
}

const settings *fuzz_settings(void)
{
    static settings chosen;
    if (chosen.workers > 0)
        return &chosen;
    json_read_setup();
    settings_begin(&chosen);
    chosen.workers = 1;
    chosen.fsync = FSYNC_NEVER;
    chosen.limits.process.max_triangles = 2000;
    msg_sim_limits *limits = &chosen.limits.world;
    limits->max_actors = limits->max_obstacles = limits->max_history = 16;
    limits->max_bullets = 256;
    limits->max_tick_work = limits->max_query_work = 20000;
    limits->max_check_work = 2000;
    limits->max_event_bytes = 8192;
    return &chosen;
}

const base_arsenal *fuzz_library(void)
{
    static base_arsenal *shared;
    problem err;
    if (!shared)
        REQUIRE(shared = arsenal_file_load(NULL, 0, &fuzz_settings()->limits.world, &err), "%s",
                err.detail);
    return shared;
}

level *fuzz_level(void)
{
    static level *stage;
    if (!stage)
        stage = mesh_file_load(fuzz_level_file, strlen(fuzz_level_file), 2, &(problem){0});
    return stage;
}

static bool has_null(json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (has_null(json_array_get(value, i)))
            return true;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (strcmp(json_object_iter_key(at), "meta") != 0 && has_null(json_object_iter_value(at)))
            return true;
    return json_is_null(value);
}

void fuzz_check_json(byte_span text)
{
    json_error_t error;
    json_t *value = json_loadb(text.bytes, text.size, JSON_DECODE_INT_AS_REAL, &error);
    REQUIRE(value && !has_null(value), "%s %.*s", error.text, (int)text.size, text.bytes);
    json_decref(value);
}

char *fuzz_copy(byte_span bytes)
{
    char *copy = malloc(bytes.size > 0 ? bytes.size : 1);
    REQUIRE(copy, "memory ran out");
    return memcpy(copy, bytes.size > 0 ? bytes.bytes : "", bytes.size);
}
