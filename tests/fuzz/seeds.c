#include "tests/fuzz/seeds.h"

#include <glob.h>

#include "service/base/names.h"
#include "service/codec/json/json_write.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/host/worlds/rig.h"
#include "tests/sim/firefight.h"
#include "tests/support/golden.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define SAMPLES "tests/daemon/samples/*/"

typedef void sower(byte_span seed);

static void sow_and_release(sower *sow, buffer seed)
{
    sow(SPAN(seed));
    buffer_release(&seed);
}

size_t seeds_from_files(const char *pattern, sower *sow)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        sow_and_release(sow, rig_read_file(found.gl_pathv[i]));
    globfree(&found);
    return count;
}

static const struct {
    const char *name, *call;
} goldens[] = {
    {"fire_request", "fire"},       {"lanes_request", "lanes"},     {"trace_request", "trace"},
    {"tick_request", "tick"},       {"tick_empty_request", "tick"}, {"tick_full_request", "tick"},
    {"tick_newer_request", "tick"},
};

static void make_requests(sower *sow)
{
    rng random = {1};
    for (size_t i = 0; i < 2 * (size_t)OP_COUNT; i++) {
        buffer seed = {0};
        fuzz_draw_request(&operations[i / 2], i % 2, &random, &seed);
        sow_and_release(sow, seed);
    }
    for (size_t i = 0; i < COUNT(goldens); i++) {
        rig_text path;
        snprintf(path.text, sizeof path.text, "proto/golden/%s.json", goldens[i].name);
        buffer text = rig_read_file(path.text), seed = {0};
        json_t *golden = json_loadb(text.bytes, text.size, 0, NULL);
        buffer_format(&seed, "POST /v1/worlds/arena/%s\n", goldens[i].call);
        ck_assert_ptr_nonnull(json_object_get(golden, "params"));
        json_write_tree(&seed, json_object_get(golden, "params"));
        sow_and_release(sow, seed);
        json_decref(golden);
        buffer_release(&text);
    }
    sow(TEXT_SPAN("POST /v1/ticks k\n{\"ticks\": [{\"world\": \"arena\", \"dt\": 0.1}]}"));
}

static void make_frames(sower *sow)
{
    for (size_t i = 0; i < COUNT(goldens); i++) {
        const golden_frame frame = golden_load(goldens[i].name);
        sow((byte_span){(const char *)frame.bytes, frame.size});
    }
    const golden_frame batch = golden_load("ticks_request");
    sow((byte_span){(const char *)batch.bytes, batch.size});
}

static void make_objs(sower *sow)
{
    ck_assert_uint_gt(seeds_from_files("clients/demo/*.obj", sow), 0);
    sow((byte_span){firefight_level, strlen(firefight_level)});
    sow(TEXT_SPAN("\xef\xbb\xbfv 0 0 0 1 1 1\r\nv 3 0 0\r\nv\t3 0 3e0\r\nv 1 0 .5\r\nv 0 0 3\r\n"
                  "usemtl b\xe9ton #2 # note\r\nf 1/1/1 2//1 \\\r\n-3 -2/1 5"));
    sow((byte_span){(const char *)u"\ufeffv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl \U0001f9f1\nf 1 2 3",
                    84});
}

static void make_gltfs(sower *sow)
{
    for (int i = 0; i < gltf_scene_sample_count; i++)
        sow_and_release(sow, gltf_sample(gltf_scene_samples[i].members, i < 2 ? i : GLTF_LOOSE));
}

/* A host under the fuzzers' limits, with the world "arena" some way into a firefight. */
static rig *start_firefight(bool on_disk, int calls, sower *sow_snapshot)
{
    rig *r = rig_create(on_disk);
    r->settings.limits = fuzz_settings()->limits;
    r->settings.fsync = FSYNC_NEVER;
    rig_start(r);
    const byte_span yard = {fuzz_level_file, strlen(fuzz_level_file)};
    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .key = "a", .upload = yard);
    CALL(r, 201, "", OP_WORLD_CREATE, .params = fuzz_world_json, .key = "b");
    CALL(r, 200, "", OP_TICK, "arena", PRESS, "c");
    CALL(r, 200, "", OP_TICK, "arena",
         "{'dt': 0.1, 'commands': [{'actor': 5, 'do': 'move', 'direction': [1, 0, 0], 'at': 0}]}");
    firefight f;
    CALL(r, 201, "", OP_WORLD_CREATE, .params = firefight_begin(&f, 1));
    char id[HOSTED_NAME_SIZE];
    ck_assert_int_eq(sscanf(r->body.bytes, "{\"id\":\"%64[^\"]", id), 1);
    for (int i = 1; i <= calls; i++) {
        bool is_update = false;
        const char *request = firefight_next(&f, &is_update);
        CALL(r, 200, "", is_update ? OP_WORLD_UPDATE : OP_TICK, id, request);
        if (i % 20 == 0 && rig_send(r, (rig_request){OP_SNAPSHOT_GET, .world = id}) == 200)
            sow_snapshot(SPAN(r->body));
    }
    firefight_end(&f);
    return r;
}

static void make_snapshots(sower *sow)
{
    ck_assert_uint_gt(seeds_from_files(SAMPLES "*.snapshot", sow), 0);
    rig *r = start_firefight(false, 60, sow);
    CALL(r, 200, "", OP_SNAPSHOT_GET, "arena");
    sow(SPAN(r->body));
    rig_destroy(r);
}

/* A catalog and a journal whose older keys are digests. */
static void make_digests(sower *sow)
{
    rig *r = rig_create(true);
    r->settings.limits.process.max_keys = 1;
    rig_start(r);
    for (const char *const *key = (const char *[]){"a", "b", "c", NULL}; *key; key++) {
        rig_send(r, (rig_request){OP_WORLD_CREATE, NULL, "{'name': 'w'}", .key = *key});
        CALL(r, 200, "", OP_TICK, "w", STEP, *key);
    }
    const rig_text path = rig_world_path(r, "w");
    rig_stop(r);
    rig_text catalog;
    snprintf(catalog.text, sizeof catalog.text, "%s/catalog", r->folder);
    ck_assert(seeds_from_files(path.text, sow) && seeds_from_files(catalog.text, sow));
    rig_destroy(r);
}

static void make_journals(sower *sow)
{
    make_digests(sow);
    static const char *const samples[] = {SAMPLES "*.recording", SAMPLES "*/worlds/*",
                                          SAMPLES "*/catalog"};
    for (size_t i = 0; i < COUNT(samples); i++)
        ck_assert_uint_gt(seeds_from_files(samples[i], sow), 0);
    rig *r = start_firefight(true, 3, NULL);
    CALL(r, 200, "", OP_RECORDING_GET, "arena");
    sow(SPAN(r->body));
    buffer unpacked = rig_unpack_recording(SPAN(r->body));
    sow(SPAN(unpacked));
    buffer_release(&unpacked);
    static const char *const files[] = {"catalog", "levels/*", "worlds/*"};
    for (size_t i = 0; i < COUNT(files); i++) {
        rig_text pattern;
        snprintf(pattern.text, sizeof pattern.text, "%s/%s", r->folder, files[i]);
        ck_assert_uint_gt(seeds_from_files(pattern.text, sow), 0);
    }
    rig_destroy(r);
}

static void make_scripts(sower *sow)
{
    rng random = {1};
    char script[1024];
    for (size_t size = 32; size <= sizeof script; size += 32) {
        for (size_t i = 0; i < size; i++)
            script[i] = (char)rng_next(&random);
        sow((byte_span){script, size});
    }
}

const seed_bed seed_beds[] = {
    {&fuzz_request, make_requests, NULL},
    {&fuzz_packed, make_frames, "gun,slug,spark,ak47,head,\xff\xff\xff\xff,\xf0\x7f"},
    {&fuzz_obj, make_objs,
     "\nv ,\nf ,\nusemtl ,\\\n,\r\n,//, -1,1e9,1e-320,1.#INF,\xef\xbb\xbf,\xff\xfe,\xfe\xff"},
    {&fuzz_gltf, make_gltfs,
     "\"byteStride\":,\"byteOffset\":,\"normalized\":,\"sparse\":,\"children\":,\"matrix\":,"
     "\"mode\":,"
     "\"material\":,\"materials\":[{\"name\":\"a\"}],\"ROTATION\":,\"SCALE\":,\"scene\":,\"VEC4\","
     "5120,5121,5122,"
     "5123,5125,5126,4294967295,1e308,-1,null,[],{},\"KHR_draco_mesh_compression\""},
    {&fuzz_snapshot, make_snapshots, "gun,slug,spark,\xf0\x7f,\xf8\x7f"},
    {&fuzz_journal, make_journals, "DRJRNL\r\n,DRRECD\r\n,DRCTLG\r\n,DRLEVL\r\n,.world,\xf8\x7f"},
    {&fuzz_simulation, make_scripts, "\xff\xff\xff\xff"},
};
const int seed_bed_count = COUNT(seed_beds);

static void put_words(buffer *out, const char *words)
{
    buffer_text(out, "\"");
    for (; *words; words++)
        buffer_format(out, *words == ',' ? "\"\n\"" : "\\x%02x", (unsigned char)*words);
    buffer_text(out, "\"\n");
}

static void put_fields(buffer *out, const message_type *type, names *known)
{
    const size_t before = known->texts.count;
    names_intern(known, type->name, SIZE_MAX);
    for (size_t i = 0; known->texts.count > before && i < type->field_count; i++) {
        const value_type *value = type->fields[i].type;
        while (value->item)
            value = value->item;
        buffer_format(out, "\"\\\"%s\\\":\"\n", type->fields[i].name);
        for (uint32_t j = 0; value->choices && j < value->choices->count; j++)
            put_words(out, value->choices->names[j]);
        if (value->message)
            put_fields(out, value->message, known);
    }
}

void seeds_write_dictionary(const seed_bed *bed, buffer *out)
{
    put_words(
        out,
        bed->words
            ? bed->words
            : "null,true,[],{},-1,1e308,1e-320,9223372036854775808,\\u0000,\\ud800,%00,%2F,%ff,"
              "\"unset\":,\"token\":,{\"x\":1,\xef\xbb\xbf");
    names known = {0};
    for (const operation *op = operations; !bed->words && op < operations + OP_COUNT; op++)
        if (op->request)
            put_fields(out, op->request, &known);
    names_release(&known);
}
