#include "proto/packed.h"
#include "service/api/fingerprint.h"
#include "service/api/if_epoch.h"
#include "service/codec/packed/packed_frame.h"

/* A request is thousands of small values, so they are gathered and hashed in runs. */
typedef struct {
    packed_frame frame;
    uint64_t print;
    size_t gathered;
    unsigned char run[1024];
} walk;

static bool add_value(walk *w, const unsigned char *slot, const value_type *type);

static void flush(walk *w)
{
    w->print = fingerprint_bytes(w->print, w->run, w->gathered);
    w->gathered = 0;
}

static void add(walk *w, const void *bytes, size_t size)
{
    if (size > sizeof w->run - w->gathered)
        flush(w);
    if (size > sizeof w->run) {
        w->print = fingerprint_bytes(w->print, bytes, size);
        return;
    }
    memcpy(w->run + w->gathered, bytes, size);
    w->gathered += size;
}

static void add_count(walk *w, uint64_t count)
{
    unsigned char bytes[sizeof count];
    packed_set_u64(bytes, count);
    add(w, bytes, sizeof bytes);
}

static bool add_record(walk *w, const unsigned char *record, size_t size, const message_type *type)
{
    if (type->packed.flat_size) {
        add(w, record, type->packed.flat_size);
        return true;
    }
    uint64_t has = packed_u64(record), counted = has;
    if (has & ~packed_known_bits(type->field_count))
        return false;
    while (has) {
        const size_t bit = packed_take_bit(&has);
        const message_field *field = &type->fields[bit];
        if (field->name_length == strlen(IF_EPOCH) && strcmp(field->name, IF_EPOCH) == 0)
            counted &= ~(UINT64_C(1) << bit);
        else if (field->packed_offset + field->type->packed_size > size ||
                 !add_value(w, record + field->packed_offset, field->type))
            return false;
    }
    add_count(w, counted);
    if (type->merges) {
        const bool unsets = size >= type->packed.unset_offset + PACKED_MASK_SIZE;
        add_count(w, unsets ? packed_u64(record + type->packed.unset_offset) : 0);
    }
    return true;
}

/* Links can share a section, so each visit is paid for out of the frame's allowance. */
static bool open_section(walk *w, const unsigned char *link, size_t least_size,
                         packed_section *section)
{
    if (!packed_frame_section(&w->frame, link, least_size, section, NULL))
        return false;
    const size_t cost = PACKED_SECTION_SIZE + section->count * section->record_size;
    if (cost > w->frame.allowance)
        return false;
    w->frame.allowance -= cost;
    add_count(w, section->count);
    return true;
}

static bool add_records(walk *w, const unsigned char *link, const message_type *type)
{
    const size_t flat_size = type->packed.flat_size;
    packed_section all;
    bool ok = open_section(w, link, flat_size ? flat_size : PACKED_MASK_SIZE, &all);
    for (size_t i = 0; ok && i < all.count; i++)
        ok = add_record(w, all.records + i * all.record_size, all.record_size, type);
    return ok;
}

static bool add_text(walk *w, const unsigned char *link)
{
    const char *text;
    if (!packed_frame_text(&w->frame, link, &text, NULL))
        return false;
    add(w, text, strlen(text) + 1);
    return true;
}

static bool add_items(walk *w, const unsigned char *link, const value_type *type)
{
    const size_t key_size = type->kind == VALUE_MAP ? PACKED_LINK_SIZE : 0;
    packed_section all;
    bool ok = open_section(w, link, key_size + type->item->packed_size, &all);
    for (size_t i = 0; ok && i < all.count; i++) {
        const unsigned char *record = all.records + i * all.record_size;
        ok = (key_size == 0 || add_text(w, record)) && add_value(w, record + key_size, type->item);
    }
    return ok;
}

static bool add_value(walk *w, const unsigned char *slot, const value_type *type)
{
    if (type->message)
        return add_records(w, slot, type->message);
    if (type->kind == VALUE_LIST && type->item->message)
        return add_records(w, slot, type->item->message);
    if (type->item)
        return add_items(w, slot, type);
    if (type->kind == VALUE_NAME || type->kind == VALUE_TEXT)
        return add_text(w, slot);
    add(w, slot, type->packed_size);
    return true;
}

uint64_t fingerprint_frame(uint64_t seed, const void *bytes, size_t size, const message_type *type,
                           arena *memory)
{
    problem ignored;
    walk w = {.frame = packed_frame_of(bytes, size, memory, &ignored), .print = seed};
    if (!packed_frame_open(&w.frame) || !add_records(&w, w.frame.bytes + PACKED_AT_BODY, type))
        return fingerprint_bytes(seed, bytes, size);
    flush(&w);
    return w.print;
}
