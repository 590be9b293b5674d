#define _XOPEN_SOURCE 700 /* For nftw. */
#include "tests/host/worlds/rig.h"

#include <dirent.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "service/codec/json/json_read.h"
#include "service/codec/tagged/tagged.h"
#include "service/host/process/host_create.h"
#include "service/host/process/offline_replay.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/recovery.h"
#include "service/host/worlds/registry.h"
#include "service/persist/arsenal_file.h"

static int rigs;
static base_arsenal *shared_library;
static FILE *log_file;
static off_t log_read;

rig *rig_create(bool on_disk)
{
    /* The stream alone is redirected, so that a sanitizer's report still shows. */
    if (!log_file) {
        json_read_setup();
        stderr = log_file = tmpfile();
        setvbuf(log_file, NULL, _IONBF, 0);
    }
    rig *r = calloc(1, sizeof *r);
    settings_begin(&r->settings);
    r->settings.workers = 1;
    r->settings.fsync = FSYNC_ALWAYS;
    if (on_disk) {
        strcpy(r->folder, "/tmp/downrange-test-XXXXXX");
        r->settings.data_dir = mkdtemp(r->folder);
    }
    if (rigs++ == 0)
        shared_library = arsenal_file_load(NULL, 0, &r->settings.limits.world, &(problem){0});
    r->shared = shared_library;
    return r;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

void rig_destroy(rig *r)
{
    if (r->host)
        rig_crash(r);
    if (r->folder[0])
        ck_assert_int_eq(nftw(r->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
    buffer_release(&r->body);
    free(r);
    if (--rigs == 0) {
        base_arsenal_destroy(shared_library);
        ck_assert_uint_eq(mem_in_use(), 0);
    }
}

problem rig_try_start(rig *r)
{
    problem err = {0};
    r->host = host_create(&r->settings, r->shared);
    return recovery_open(r->host, &err) && recovery_start(r->host, &err) ? (problem){0} : err;
}

void rig_start(rig *r)
{
    const problem err = rig_try_start(r);
    ck_assert_msg(err.code == PROBLEM_NONE, "%s", err.detail);
}

void rig_crash(rig *r)
{
    ck_assert(in_flight_close(&r->host->calls, 60));
    host_destroy(r->host);
    r->host = NULL;
}

void rig_stop(rig *r)
{
    ck_assert(in_flight_close(&r->host->calls, 60) && recovery_finish(r->host));
    rig_crash(r);
}

static char *quoted(const char *text)
{
    char *copy = strdup(text ? text : "");
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

static bool read_params(call *c)
{
    const char *text = c->context;
    json_t *params = json_read_text(text, strlen(text), &c->x.err);
    const bool ok = params && call_decode_json(c, params);
    json_decref(params);
    return ok;
}

static void encode_binary(buffer *out, const operation *op, const message_type *type,
                          const void *message)
{
    (void)op;
    tagged_write(out, type, message);
}

int rig_send(rig *r, rig_request request)
{
    static const call_source source = {.via = TRANSPORT_HTTP, .read = read_params};
    const buffer upload = {.bytes = (char *)request.upload.bytes, .size = request.upload.size};
    call c;
    call_init(&c, r->host, &source, quoted(request.params));
    c.op = &operations[request.op];
    c.world_id = request.world;
    c.key = request.key;
    c.encode = request.wants_binary ? encode_binary : NULL;
    c.x.upload = c.op->upload ? &upload : NULL;
    call_run(&c);
    size_t size = 0;
    const char *body = call_body(&c, &size);
    r->body.size = 0;
    if (!c.x.splice.world)
        buffer_append(&r->body, body, size);
    for (size_t got = 1; c.x.splice.world && got > 0; r->body.size += got)
        got = call_read_download(&c, r->body.size, buffer_reserve(&r->body, 1000), 1000);
    *buffer_reserve(&r->body, 1) = '\0';
    r->replayed = c.replayed;
    const int status = c.answer.status;
    free(c.context);
    call_release(&c);
    return status;
}

void rig_expect(int line, rig *r, int status, const char *text, rig_request request)
{
    const int got = rig_send(r, request);
    char *wanted = quoted(text);
    ck_assert_msg(got == status && strstr(r->body.bytes, wanted),
                  "line %d: wanted %d %s, got %d %.1000s", line, status, wanted, got,
                  r->body.bytes);
    free(wanted);
}

const char *rig_without_epoch(rig *r)
{
    char *epoch = strstr(r->body.bytes, ",\"epoch\":");
    if (epoch)
        *epoch = '\0';
    return r->body.bytes;
}

buffer rig_take_body(rig *r)
{
    const buffer body = r->body;
    r->body = (buffer){0};
    return body;
}

rig_text rig_hash(rig *r, const char *id)
{
    rig_text hash;
    CALL(r, 200, "'hash':", OP_WORLD_GET, id);
    snprintf(hash.text, sizeof hash.text, "%.32s", strstr(r->body.bytes, "\"hash\":") + 8);
    return hash;
}

rig_text rig_world_path(rig *r, const char *id)
{
    rig_text path;
    hosted_world *w = registry_find(r->host->worlds, id);
    ck_assert_ptr_nonnull(w);
    snprintf(path.text, sizeof path.text, "%s/worlds/%s", r->folder, w->journal.name);
    hosted_release(w);
    return path;
}

size_t rig_count_files(const rig *r, const char *shelf_name)
{
    rig_text path;
    snprintf(path.text, sizeof path.text, "%s/%s", r->folder, shelf_name);
    DIR *folder = opendir(path.text);
    size_t count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

buffer rig_read_file(const char *path)
{
    buffer content = {0};
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    for (size_t got = 1; got > 0; content.size += got)
        got = fread(buffer_reserve(&content, 4096), 1, 4096, file);
    fclose(file);
    return content;
}

void rig_write_file(const char *path, byte_span content)
{
    remove(path); /* Some file systems sync a file that is truncated and written again. */
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(content.bytes, 1, content.size, file) == content.size);
    fclose(file);
}

bool rig_logged(const char *text)
{
    const size_t size = (size_t)(lseek(fileno(log_file), 0, SEEK_CUR) - log_read);
    char *lines = calloc(size + 1, 1);
    log_read += pread(fileno(log_file), lines, size, log_read);
    const bool found = strstr(lines, text) != NULL;
    free(lines);
    return found;
}

void rig_pause(void)
{
    clock_sleep_ms(5);
}

void rig_mend(rig *r, const char *id)
{
    hosted_world *w = registry_find(r->host->worlds, id);
    if (w && w->health == HOSTED_UNWRITABLE) {
        AWAIT(strand_take(&w->strand, NULL, 0) == TURN_NOW);
        ck_assert(w->deleted || maintenance_mend(w, &(problem){0}));
        strand_pass(&w->strand);
    }
    hosted_release(w);
}

buffer rig_unpack_recording(byte_span file)
{
    buffer out = {0};
    chunk_reader reader;
    chunk found;
    ck_assert(chunk_begin(&reader, FORMAT_RECORDING, file, &(problem){0}));
    buffer_append(&out, file.bytes, reader.at);
    for (size_t start = reader.at; chunk_next(&reader, &found) == CHUNK_FOUND; start = reader.at) {
        if (found.kind == CHUNK_BLOCK)
            ck_assert(recording_read_block(&found, &out, &(problem){0}));
        else
            buffer_append(&out, file.bytes + start, reader.at - start);
    }
    return out;
}

bool rig_replay(rig *r, byte_span file, buffer *lines)
{
    FILE *in = fmemopen((void *)file.bytes, file.size, "rb");
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    const bool is_verified = offline_replay(in, &r->settings, r->shared, out);
    fclose(in);
    fclose(out);
    if (lines) {
        buffer_append(lines, text, size + 1);
        lines->size--;
    }
    free(text);
    return is_verified;
}

int64_t rig_epoch(rig *r, const char *id)
{
    CALL(r, 200, "'epoch':", OP_WORLD_GET, id);
    return strtoll(strstr(r->body.bytes, "\"epoch\":") + 8, NULL, 10);
}

void rig_restart(rig *r, bool cleanly)
{
    (cleanly ? rig_stop : rig_crash)(r);
    rig_start(r);
}

buffer rig_with_sim_version(byte_span file, file_format format, int64_t version)
{
    buffer out = {0};
    arena memory = {0};
    chunk_reader reader;
    chunk found = {0};
    msg_snapshot_head head = {0};
    ck_assert(chunk_begin(&reader, format, file, &(problem){0}));
    size_t start = 0;
    while (found.kind != CHUNK_WORLD) {
        start = reader.at;
        ck_assert_int_eq(chunk_next(&reader, &found), CHUNK_FOUND);
    }
    ck_assert(
        chunk_read_note(found.parts[0], &msg_snapshot_head_type, &head, &memory, &(problem){0}));
    head.sim_version = version;
    buffer_append(&out, file.bytes, start);
    chunk_open(&out, CHUNK_WORLD);
    chunk_add_message(&out, &msg_snapshot_head_type, &head);
    chunk_add_bytes(&out, found.parts[1].bytes, found.parts[1].size);
    chunk_close(&out, start);
    buffer_append(&out, file.bytes + reader.at, file.size - reader.at);
    arena_release(&memory);
    return out;
}

void rig_begin_skirmish(rig *r, const char *id, const char *creation)
{
    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = TEXT_SPAN(YARD));
    CALL(r, 201, id, OP_WORLD_CREATE, .params = creation);
    CALL(r, 200, "bullet_spawn", OP_TICK, id, PRESS);
}
