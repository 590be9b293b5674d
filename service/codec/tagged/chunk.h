/* The container of every stored file: a heading, then checksummed chunks of a few parts each.
 * proto/docs/formats.md gives the layout. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/buffer.h"
#include "service/base/problem.h"

typedef enum {
    FORMAT_SNAPSHOT,
    FORMAT_RECORDING,
    FORMAT_JOURNAL,
    FORMAT_CATALOG,
    FORMAT_LEVEL
} file_format;

/* These numbers are in files. */
typedef enum {
    CHUNK_NONE = 0,
    CHUNK_WORLD = 1,
    CHUNK_LEVEL = 2,
    CHUNK_KEY = 3,
    CHUNK_RECORDING = 4,
    CHUNK_END = 5,
    CHUNK_NAMES = 6,
    CHUNK_MESH = 7,
    CHUNK_DIGESTS = 8,
    CHUNK_BLOCK = 9,
    CHUNK_TICK = 16,
    CHUNK_FIRE = 17,
    CHUNK_SPAWN = 18,
    CHUNK_UPDATE = 19,
} chunk_kind;

enum { CHUNK_MAX_PARTS = 5, CHUNK_HEADING_SIZE = 12, CHUNK_HEAD_SIZE = 20 };

typedef struct {
    const char *bytes;
    size_t size;
} byte_span;

/* The parts point into the file. Those that it lacks are empty, and further ones are passed over.
 */
typedef struct {
    uint32_t kind; /* A chunk_kind, unless the file is foreign. */
    byte_span parts[CHUNK_MAX_PARTS];
} chunk;

void chunk_write_heading(buffer *out, file_format format);

/* A chunk is opened, given its parts, and closed with what opening returned. One of 4 GiB or more
 * fails the buffer. */
size_t chunk_open(buffer *out, chunk_kind kind);
void chunk_add_bytes(buffer *out, const void *bytes, size_t size);
void chunk_add_message(buffer *out, const message_type *type, const void *message);
void chunk_close(buffer *out, size_t start);

/* Adds a part for the caller to fill at once. NULL if the buffer has failed. */
char *chunk_add_room(buffer *out, size_t size);

typedef struct {
    byte_span file;
    size_t at; /* The end of the last chunk that was found. */
} chunk_reader;

typedef enum {
    CHUNK_FOUND,
    CHUNK_NO_MORE,
    CHUNK_TORN,    /* The last chunk is short, as after an interrupted write. */
    CHUNK_SPOILED, /* What is left is bad though not short, and holds no good chunk. */
    CHUNK_DAMAGED, /* A bad chunk comes before a good one. */
} chunk_outcome;

/* Whether the file has the format's magic, whatever its version. */
bool chunk_is_format(byte_span file, file_format format);

/* Whether a file that chunk_begin took is of the version that this release writes. */
bool chunk_is_current(byte_span file, file_format format);

/* The size of the whole chunk that starts with these CHUNK_HEAD_SIZE bytes, or 0 if they are bad.
 */
size_t chunk_measure(const char *head);

/* Checks the heading. Here and below, a bad file is PROBLEM_MALFORMED. */
bool chunk_begin(chunk_reader *reader, file_format format, byte_span file, problem *err);
chunk_outcome chunk_next(chunk_reader *reader, chunk *found);

/* For where the file must go on. */
bool chunk_expect(chunk_reader *reader, chunk *found, problem *err);

/* Fails for a chunk whose kind does not belong where it was found. */
bool chunk_refuse(const chunk *found, problem *err);

/* Decodes one of the small messages of proto/schema/stored.py, and checks its bounds. */
bool chunk_read_note(byte_span part, const message_type *type, void *message, arena *memory,
                     problem *err);
