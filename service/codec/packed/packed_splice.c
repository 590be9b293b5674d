/* Links count from the start of their frame, so each one in the copy moves by the same shift. */
#include "service/codec/packed/packed_splice.h"

#include "proto/packed.h"

typedef struct {
    const char *from;
    char *to; /* Takes the same offsets as `from`. */
    size_t size;
    uint32_t shift;
} splice;

typedef struct {
    size_t first, count, record_size;
} section;

static bool move_value(const splice *s, size_t slot, const value_type *type);

static bool is_link(const value_type *type)
{
    return type->message || type->item || type->kind == VALUE_NAME || type->kind == VALUE_TEXT;
}

/* Returns where the link at `slot` led, or 0 if it lies outside the frame. */
static size_t move_link(const splice *s, size_t slot)
{
    if (slot + PACKED_LINK_SIZE > s->size)
        return 0;
    const uint32_t target = packed_u32(s->from + slot);
    packed_set_u32(s->to + slot, target + s->shift);
    return target;
}

static bool find_section(const splice *s, size_t start, size_t least_size, section *found)
{
    if (start < PACKED_HEADER_SIZE || start > s->size - PACKED_SECTION_SIZE)
        return false;
    *found = (section){start + PACKED_SECTION_SIZE, packed_u32(s->from + start),
                       packed_u32(s->from + start + 4)};
    return found->record_size >= least_size &&
           (uint64_t)found->count * found->record_size <= s->size - found->first;
}

static bool move_messages(const splice *s, size_t start, const message_type *type);

static bool move_variant(const splice *s, size_t record, size_t size, const message_type *type)
{
    if (type->tag->packed_offset + sizeof(uint32_t) > size)
        return false;
    const uint32_t choice = packed_u32(s->from + record + type->tag->packed_offset);
    return choice < type->tag->type->choices->count &&
           move_messages(s, move_link(s, record + PACKED_VARIANT_OFFSET),
                         type->variants[choice].type);
}

static bool move_messages(const splice *s, size_t start, const message_type *type)
{
    section all;
    if (!find_section(s, start, PACKED_MASK_SIZE, &all))
        return false;
    for (size_t i = 0, record = all.first; i < all.count; i++, record += all.record_size) {
        uint64_t has = packed_u64(s->from + record) & packed_known_bits(type->field_count);
        while (has) {
            const message_field *field = &type->fields[packed_take_bit(&has)];
            if (is_link(field->type) && !move_value(s, record + field->packed_offset, field->type))
                return false;
        }
        if (type->tag && !move_variant(s, record, all.record_size, type))
            return false;
    }
    return true;
}

static bool move_items(const splice *s, size_t start, const value_type *type)
{
    const size_t key_size = type->kind == VALUE_MAP ? PACKED_LINK_SIZE : 0;
    section all;
    if (!find_section(s, start, key_size + type->item->packed_size, &all))
        return false;
    for (size_t i = 0, record = all.first; i < all.count; i++, record += all.record_size)
        if ((key_size > 0 && !move_link(s, record)) ||
            (is_link(type->item) && !move_value(s, record + key_size, type->item)))
            return false;
    return true;
}

static bool move_linked(const splice *s, size_t start, const value_type *type)
{
    if (type->message)
        return move_messages(s, start, type->message);
    if (type->kind == VALUE_LIST && type->item->message)
        return move_messages(s, start, type->item->message);
    return type->item ? move_items(s, start, type) : start > 0;
}

static bool move_value(const splice *s, size_t slot, const value_type *type)
{
    return move_linked(s, move_link(s, slot), type);
}

void packed_splice(buffer *out, size_t link, const value_type *type, const char *frame, size_t size)
{
    out->failed |= size < PACKED_HEADER_SIZE || size > UINT32_MAX - out->size;
    if (out->failed)
        return;
    const size_t shift = out->size - PACKED_HEADER_SIZE;
    buffer_append(out, frame + PACKED_HEADER_SIZE, size - PACKED_HEADER_SIZE);
    if (out->failed)
        return;
    const splice s = {frame, out->bytes + shift, size, (uint32_t)shift};
    const uint32_t body = packed_u32(frame + PACKED_AT_BODY);
    packed_set_u32(out->bytes + link, body + s.shift);
    out->failed = !move_linked(&s, body, type);
}
