/* The buffer moves as it grows, so places in it are offsets. Once it has failed, nothing more is
 * written. */
#include "service/codec/packed/packed_write.h"

#include "proto/generated/messages.h"
#include "proto/generated/operations.h"
#include "proto/packed.h"
#include "service/base/field.h"
#include "service/codec/packed/packed_splice.h"

static void write_linked(buffer *out, size_t link, const value_type *type, const void *value);

/* Adds `size` zeros, and points the link at `link` to them. Returns them, or NULL. */
static char *append(buffer *out, size_t link, uint64_t size)
{
    if (size > UINT32_MAX - out->size)
        out->failed = true;
    char *room = buffer_reserve(out, (size_t)size);
    if (!room)
        return NULL;
    packed_set_u32(out->bytes + link, (uint32_t)out->size);
    out->size += (size_t)size;
    return memset(room, 0, (size_t)size);
}

/* Returns the place of the first record. */
static size_t append_section(buffer *out, size_t link, size_t count, size_t record_size)
{
    const size_t first = out->size + PACKED_SECTION_SIZE;
    char *room = append(out, link, PACKED_SECTION_SIZE + (uint64_t)count * record_size);
    if (room) {
        packed_set_u32(room, (uint32_t)count);
        packed_set_u32(room + 4, (uint32_t)record_size);
    }
    return first;
}

static void write_text(buffer *out, size_t link, const char *text)
{
    const size_t length = text ? strlen(text) : 0;
    char *room = append(out, link, sizeof(uint32_t) + length + 1);
    if (room && text) {
        packed_set_u32(room, (uint32_t)length);
        memcpy(room + sizeof(uint32_t), text, length + 1);
    }
}

/* Adding 0 turns -0 into 0, which is what JSON replies have. */
static inline void write_reals(char *slot, const char *value, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(double)) {
        double number;
        memcpy(&number, value + i, sizeof number);
        number += 0.0;
        packed_copy(slot + i, &number, sizeof number);
    }
}

static inline void write_value(buffer *out, size_t slot, const value_type *type, const void *value)
{
    switch (type->kind) {
    case VALUE_BOOL:
        out->bytes[slot] = (char)*(const bool *)value;
        break;
    case VALUE_INT:
        packed_copy(out->bytes + slot, value, sizeof(int64_t));
        break;
    case VALUE_REAL:
    case VALUE_VEC3:
    case VALUE_QUAT:
    case VALUE_ANGLES:
        write_reals(out->bytes + slot, value, type->size);
        break;
    case VALUE_ENUM:
    case VALUE_FLAGS:
        packed_copy(out->bytes + slot, value, sizeof(uint32_t));
        break;
    default:
        write_linked(out, slot, type, value);
    }
}

static uint64_t written_fields(const message_type *type, const void *message)
{
    return packed_mask(field_has_flags(type, message), type->field_count) | type->packed.written;
}

static size_t least_record_size(const message_type *type, const char *messages, size_t count)
{
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= written_fields(type, messages + i * type->size);
    size_t size =
        type->tag && count > 0 ? PACKED_VARIANT_OFFSET + PACKED_LINK_SIZE : PACKED_MASK_SIZE;
    while (any) {
        const message_field *field = &type->fields[packed_take_bit(&any)];
        const size_t end = field->packed_offset + field->type->packed_size;
        size = end > size ? end : size;
    }
    return size;
}

static void write_messages(buffer *out, size_t link, const message_type *type, const char *messages,
                           size_t count)
{
    const size_t size = least_record_size(type, messages, count);
    size_t record = append_section(out, link, count, size);
    for (size_t i = 0; i < count && !out->failed; i++, record += size) {
        const void *message = messages + i * type->size;
        uint64_t has = written_fields(type, message);
        packed_set_u64(out->bytes + record, has);
        while (has && !out->failed) {
            const message_field *field = &type->fields[packed_take_bit(&has)];
            write_value(out, record + field->packed_offset, field->type,
                        field_value(field, message));
        }
        const message_variant *variant = field_variant(type, message);
        if (variant)
            write_messages(out, record + PACKED_VARIANT_OFFSET, variant->type,
                           field_variant_value(variant, message), 1);
    }
}

static void write_items(buffer *out, size_t link, const value_type *type, value_list list)
{
    const size_t key_size = type->kind == VALUE_MAP ? PACKED_LINK_SIZE : 0;
    const size_t size = key_size + type->item->packed_size;
    size_t record = append_section(out, link, list.count, size);
    for (size_t i = 0; i < list.count; i++, record += size) {
        if (key_size > 0)
            write_text(out, record, *field_key(type, list, i));
        if (out->failed)
            return;
        write_value(out, record + key_size, type->item, field_item(type, list, i));
    }
}

static void write_linked(buffer *out, size_t link, const value_type *type, const void *value)
{
    if (type->kind == VALUE_MESSAGE) {
        write_messages(out, link, type->message, value, 1);
    } else if (type->kind == VALUE_LIST && type->item->message) {
        const value_list list = field_list(value);
        write_messages(out, link, type->item->message, list.items, list.count);
    } else if (type->kind == VALUE_LIST || type->kind == VALUE_MAP) {
        write_items(out, link, type, field_list(value));
    } else {
        write_text(out, link, *(const char *const *)value);
    }
}

static void begin_frame(buffer *out)
{
    buffer_append(out, (const char[PACKED_HEADER_SIZE]){0}, PACKED_HEADER_SIZE);
}

static void end_frame(buffer *out, const operation *op, int64_t status)
{
    if (!out->failed)
        packed_set_header((unsigned char *)out->bytes, op ? op->packed : 0, (uint16_t)status,
                          (uint32_t)out->size);
}

void packed_write(buffer *out, const operation *op, const message_type *type, const void *message)
{
    const int64_t status =
        op && type == op->reply ? op->status : ((const msg_problem *)message)->status;
    begin_frame(out);
    write_messages(out, PACKED_AT_BODY, type, message, 1);
    end_frame(out, op, status);
}

/* The places of a `batch_outcome`'s fields. */
enum { OUTCOME_WORLD, OUTCOME_RESULT, OUTCOME_ERROR };

/* Where a batch's reply has the section of its outcomes: after the header and its own record. */
enum {
    REPLY_SIZE = PACKED_MASK_SIZE + PACKED_LINK_SIZE,
    AT_OUTCOMES = PACKED_HEADER_SIZE + PACKED_SECTION_SIZE + REPLY_SIZE,
};

void packed_write_batch_begin(buffer *out, size_t count, bool has_errors)
{
    const message_field *last =
        &msg_batch_outcome_type.fields[has_errors ? OUTCOME_ERROR : OUTCOME_RESULT];
    begin_frame(out);
    const size_t reply = append_section(out, PACKED_AT_BODY, 1, REPLY_SIZE);
    if (!out->failed)
        packed_set_u64(out->bytes + reply, 1);
    append_section(out, reply + PACKED_MASK_SIZE, count,
                   count > 0 ? last->packed_offset + PACKED_LINK_SIZE : PACKED_MASK_SIZE);
}

void packed_write_batch_item(buffer *out, size_t index, const char *world, bool is_error,
                             const char *answer, size_t size)
{
    if (out->failed)
        return;
    const message_field *fields = msg_batch_outcome_type.fields;
    const size_t record_size = packed_u32(out->bytes + AT_OUTCOMES + 4);
    const size_t record = AT_OUTCOMES + PACKED_SECTION_SIZE + index * record_size;
    const unsigned place = is_error ? OUTCOME_ERROR : OUTCOME_RESULT;
    packed_set_u64(out->bytes + record, (world ? 1U << OUTCOME_WORLD : 0) | 1U << place);
    if (world)
        write_text(out, record + fields[OUTCOME_WORLD].packed_offset, world);
    packed_splice(out, record + fields[place].packed_offset, fields[place].type, answer, size);
}

void packed_write_batch_end(buffer *out)
{
    end_frame(out, &operations[OP_TICKS], operations[OP_TICKS].status);
}
