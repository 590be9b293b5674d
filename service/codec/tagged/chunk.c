#include "service/codec/tagged/chunk.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "service/base/message.h"
#include "service/codec/tagged/little_endian.h"
#include "service/codec/tagged/tagged.h"

enum { WORD = 4, MAGIC_SIZE = 8, HEADING_SIZE = CHUNK_HEADING_SIZE };

/* Where a chunk's head keeps what. Its own checksum lets a size be trusted before the content. */
enum {
    AT_SIZE = 0,
    AT_KIND = 4,
    AT_CONTENT_SUM = 8,
    AT_HEAD_SUM = 16,
    HEAD_SIZE = CHUNK_HEAD_SIZE
};

static const struct {
    char magic[MAGIC_SIZE + 1];
    uint32_t first_version, version; /* The oldest that was released, and the present one. */
    const char *name;
} formats[] = {
    [FORMAT_SNAPSHOT] = {"DRSNAP\r\n", 1, 1, "snapshot"},
    [FORMAT_RECORDING] = {"DRRECD\r\n", 2, 3, "recording"},
    [FORMAT_JOURNAL] = {"DRJRNL\r\n", 1, 2, "journal"},
    [FORMAT_CATALOG] = {"DRCTLG\r\n", 1, 2, "catalog"},
    [FORMAT_LEVEL] = {"DRLEVL\r\n", 1, 1, "level"},
};

static void append_word(buffer *out, uint64_t value)
{
    char word[WORD];
    little_endian_put(word, value, WORD);
    buffer_append(out, word, WORD);
}

void chunk_write_heading(buffer *out, file_format format)
{
    buffer_append(out, formats[format].magic, MAGIC_SIZE);
    append_word(out, formats[format].version);
}

size_t chunk_open(buffer *out, chunk_kind kind)
{
    const size_t start = out->size;
    char head[HEAD_SIZE] = {0};
    little_endian_put(head + AT_KIND, kind, WORD);
    buffer_append(out, head, HEAD_SIZE);
    return start;
}

void chunk_add_bytes(buffer *out, const void *bytes, size_t size)
{
    append_word(out, size);
    buffer_append(out, bytes, size);
}

char *chunk_add_room(buffer *out, size_t size)
{
    append_word(out, size);
    char *room = buffer_reserve(out, size);
    out->size += room ? size : 0;
    return room;
}

void chunk_add_message(buffer *out, const message_type *type, const void *message)
{
    const size_t start = out->size;
    append_word(out, 0);
    tagged_write(out, type, message);
    if (!out->failed)
        little_endian_put(out->bytes + start, out->size - start - WORD, WORD);
}

void chunk_close(buffer *out, size_t start)
{
    out->failed = out->failed || out->size - start - HEAD_SIZE > UINT32_MAX;
    if (out->failed)
        return;
    char *head = out->bytes + start;
    const size_t size = out->size - start - HEAD_SIZE;
    little_endian_put(head + AT_SIZE, size, WORD);
    little_endian_put(head + AT_CONTENT_SUM, XXH3_64bits(head + HEAD_SIZE, size), sizeof(uint64_t));
    little_endian_put(head + AT_HEAD_SUM, XXH3_64bits(head, AT_HEAD_SUM), WORD);
}

bool chunk_is_format(byte_span file, file_format format)
{
    return file.size >= HEADING_SIZE && memcmp(file.bytes, formats[format].magic, MAGIC_SIZE) == 0;
}

bool chunk_is_current(byte_span file, file_format format)
{
    return little_endian_get(file.bytes + MAGIC_SIZE, WORD) == formats[format].version;
}

bool chunk_begin(chunk_reader *reader, file_format format, byte_span file, problem *err)
{
    const char *name = formats[format].name;
    *reader = (chunk_reader){file, HEADING_SIZE};
    if (!chunk_is_format(file, format))
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "this is not a Downrange %s", name);
    const uint64_t version = little_endian_get(file.bytes + MAGIC_SIZE, WORD);
    if (version < formats[format].first_version || version > formats[format].version)
        return problem_fail(err, PROBLEM_MALFORMED, NULL,
                            "this %s has format version %" PRIu64
                            ", and this release reads %" PRIu32 " up to %" PRIu32,
                            name, version, formats[format].first_version, formats[format].version);
    return true;
}

static bool has_head(byte_span file, size_t at)
{
    return file.size - at >= HEAD_SIZE &&
           little_endian_get(file.bytes + at + AT_HEAD_SUM, WORD) ==
               (XXH3_64bits(file.bytes + at, AT_HEAD_SUM) & UINT32_MAX);
}

size_t chunk_measure(const char *head)
{
    if (!has_head((byte_span){head, HEAD_SIZE}, 0))
        return 0;
    return HEAD_SIZE + (size_t)little_endian_get(head + AT_SIZE, WORD);
}

static bool split(byte_span content, chunk *found)
{
    for (size_t i = 0; i < CHUNK_MAX_PARTS; i++) {
        found->parts[i] = (byte_span){"", 0};
        if (content.size == 0)
            continue;
        if (content.size < WORD || little_endian_get(content.bytes, WORD) > content.size - WORD)
            return false;
        const size_t size = (size_t)little_endian_get(content.bytes, WORD);
        found->parts[i] = (byte_span){content.bytes + WORD, size};
        content = (byte_span){content.bytes + WORD + size, content.size - WORD - size};
    }
    return true;
}

static chunk_outcome judge_rest(byte_span file, size_t from)
{
    for (size_t at = from; at < file.size; at++)
        if (has_head(file, at))
            return CHUNK_DAMAGED;
    return CHUNK_SPOILED;
}

chunk_outcome chunk_next(chunk_reader *reader, chunk *found)
{
    const byte_span file = reader->file;
    if (reader->at == file.size)
        return CHUNK_NO_MORE;
    if (file.size - reader->at < HEAD_SIZE)
        return CHUNK_TORN;
    if (!has_head(file, reader->at))
        return judge_rest(file, reader->at + 1);
    const char *head = file.bytes + reader->at;
    const byte_span content = {head + HEAD_SIZE, (size_t)little_endian_get(head + AT_SIZE, WORD)};
    if (content.size > file.size - reader->at - HEAD_SIZE)
        return CHUNK_TORN;
    const size_t end = reader->at + HEAD_SIZE + content.size;
    if (little_endian_get(head + AT_CONTENT_SUM, sizeof(uint64_t)) !=
        XXH3_64bits(content.bytes, content.size))
        return judge_rest(file, end);
    if (!split(content, found))
        return CHUNK_DAMAGED;
    found->kind = (uint32_t)little_endian_get(head + AT_KIND, WORD);
    reader->at = end;
    return CHUNK_FOUND;
}

bool chunk_expect(chunk_reader *reader, chunk *found, problem *err)
{
    return chunk_next(reader, found) == CHUNK_FOUND ||
           problem_fail(err, PROBLEM_MALFORMED, NULL,
                        "the file is cut short or damaged after byte %zu", reader->at);
}

bool chunk_refuse(const chunk *found, problem *err)
{
    return problem_fail(err, PROBLEM_MALFORMED, NULL,
                        "the file has a chunk of kind %" PRIu32 " where none belongs", found->kind);
}

bool chunk_read_note(byte_span part, const message_type *type, void *message, arena *memory,
                     problem *err)
{
    if (!tagged_read(part.bytes, part.size, 0, type, message, memory, err))
        return false;
    problem fault;
    return message_check(type, message, 1, NULL, &fault) ||
           problem_fail(err, PROBLEM_MALFORMED, NULL, "the file has a bad %s%s: %s", type->name,
                        fault.pointer, fault.detail);
}
