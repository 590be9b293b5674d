/* A host inside the test, with a scratch data folder, that can be crashed and started again. Here '
 * stands for " in JSON, and whatever goes wrong fails the test. */
#pragma once
#include <string.h>

#include "service/api/call.h"
#include "service/codec/tagged/chunk.h"
#include "tests/support/suite.h"

typedef struct {
    settings settings; /* For the next start. */
    char folder[64];
    base_arsenal *shared;
    host *host;
    /* The latest answer. Its body has a NUL after it. */
    buffer body;
    bool replayed;
} rig;

/* It is not started yet. Destroying it requires that no memory is left over, if it is the last. */
rig *rig_create(bool on_disk);
void rig_destroy(rig *r);

void rig_start(rig *r);
problem rig_try_start(rig *r); /* Either way there is a host to crash. */
void rig_crash(rig *r);        /* Writes nothing more. */
void rig_stop(rig *r);
void rig_restart(rig *r, bool cleanly);

typedef struct {
    operation_id op;
    const char *world, *params, *key;
    byte_span upload;
    bool wants_binary; /* The answer is in tagged bytes instead of JSON. */
} rig_request;

/* Returns the status. */
int rig_send(rig *r, rig_request request);

/* Requires a status, and `text` in the body. The rest are a rig_request's fields. */
#define CALL(r, status, text, ...)                                                                 \
    rig_expect(__LINE__, r, status, text, (rig_request){.op = __VA_ARGS__})
void rig_expect(int line, rig *r, int status, const char *text, rig_request request);

/* Cuts the latest body, a tick's reply, off before its epoch, to compare it with another world's.
 */
const char *rig_without_epoch(rig *r);

/* The latest body, for the caller to release. */
buffer rig_take_body(rig *r);
#define SPAN(b) ((byte_span){(b).bytes, (b).size})
#define TEXT_SPAN(text) ((byte_span){text, sizeof(text) - 1})

typedef struct {
    char text[256];
} rig_text;

rig_text rig_hash(rig *r, const char *id);
int64_t rig_epoch(rig *r, const char *id);
rig_text rig_world_path(rig *r, const char *id);
size_t rig_count_files(const rig *r, const char *shelf_name);

buffer rig_read_file(const char *path);
void rig_write_file(const char *path, byte_span content);

/* Whether `text` has been logged since the last time this was asked. */
bool rig_logged(const char *text);

/* Polls until `condition` holds. The test's own time limit ends a hang. */
#define AWAIT(condition)                                                                           \
    while (!(condition))                                                                           \
    rig_pause()
void rig_pause(void);

/* If the world is unwritable, does at once what the upkeep would in a second. */
void rig_mend(rig *r, const char *id);

/* The recording with the chunks of its blocks in their place, for the caller to release. */
buffer rig_unpack_recording(byte_span file);

/* As --replay. What it prints is appended to `lines`, if given, with a NUL after it. */
bool rig_replay(rig *r, byte_span file, buffer *lines);

/* The file with a sim_version of our choice in its first world, for the caller to release. */
buffer rig_with_sim_version(byte_span file, file_format format, int64_t version);

/* Two squads on the level "yard", with slow bullets that spread. `more` is further fields. */
#define YARD "usemtl brick\nv 30 -50 -5\nv 30 50 -5\nv 30 50 20\nv 30 -50 20\nf 1 2 3 4\n"
#define SKIRMISH(more)                                                                             \
    "{" more "'seed': 7, 'level': 'yard', 'arsenal': {"                                            \
    "'bullets': {'slow': {'speed': 20, 'gravity_scale': 0.1, 'attack': {'damage': 1}}},"           \
    "'weapons': {'gun': {'modes': [{'bullet': 'slow', 'spread': {'base': 3}}]}}},"                 \
    "'actors': [{'id': 1, 'team': 1, 'weapons': ['gun']},"                                         \
    "{'id': 2, 'team': 2, 'position': [8, 0, 0], 'velocity': [0, 0.1, 0]}]}"
#define PRESS "{'dt': 0.25, 'commands': [{'actor': 1, 'do': 'press', 'at': 0}]}"
#define STEP "{'dt': 0.25}"

/* Uploads the yard, and creates a world that is then in mid-fight. */
void rig_begin_skirmish(rig *r, const char *id, const char *creation);
