/* The frame moves as it grows, so places in it are offsets. Once it has failed, nothing more is
 * written. */
#include "clients/c/src/pack.h"

#include "proto/packed.h"

static void pack_linked(bytes *out, size_t link, const value_type *type, const char *value);

/* Adds `size` zeros, and points the link at `link` to them. Returns them, or NULL. */
static unsigned char *append(bytes *out, size_t link, uint64_t size)
{
    if (size > UINT32_MAX - out->size)
        out->failed = true;
    unsigned char *room = downrange_bytes_reserve(out, (size_t)size);
    if (!room)
        return NULL;
    packed_set_u32(out->data + link, (uint32_t)out->size);
    out->size += (size_t)size;
    return memset(room, 0, (size_t)size);
}

/* Returns the place of the first record. */
static size_t append_section(bytes *out, size_t link, size_t count, size_t record_size)
{
    const size_t first = out->size + PACKED_SECTION_SIZE;
    unsigned char *room = append(out, link, PACKED_SECTION_SIZE + (uint64_t)count * record_size);
    if (room) {
        packed_set_u32(room, (uint32_t)count);
        packed_set_u32(room + 4, (uint32_t)record_size);
    }
    return first;
}

static void pack_text(bytes *out, size_t link, const char *text)
{
    const size_t length = text ? strlen(text) : 0;
    unsigned char *room = append(out, link, sizeof(uint32_t) + length + 1);
    if (room && text) {
        packed_set_u32(room, (uint32_t)length);
        memcpy(room + sizeof(uint32_t), text, length + 1);
    }
}

static inline void pack_value(bytes *out, size_t slot, const value_type *type, const char *value)
{
    if (type->packed_size >= sizeof(uint64_t))
        packed_copy_words(out->data + slot, value, type->packed_size);
    else if (type->kind == VALUE_BOOL)
        out->data[slot] = *(const bool *)value;
    else if (type->kind == VALUE_ENUM || type->kind == VALUE_FLAGS)
        packed_copy(out->data + slot, value, sizeof(uint32_t));
    else
        pack_linked(out, slot, type, value);
}

static value_list list_at(const char *value)
{
    value_list list;
    memcpy(&list, value, sizeof list);
    return list;
}

/* The text and list fields of one message, which are sent without a flag if they hold anything. */
typedef struct {
    uint64_t texts, lists;
} unflagged;

static unflagged find_unflagged(const message_type *type)
{
    unflagged found = {0};
    for (size_t bit = 0; bit < type->field_count; bit++) {
        const value_type *held = type->fields[bit].type;
        if (held && (held->kind == VALUE_NAME || held->kind == VALUE_TEXT))
            found.texts |= UINT64_C(1) << bit;
        else if (held && held->item)
            found.lists |= UINT64_C(1) << bit;
    }
    return found;
}

static uint64_t fields_to_send(const message_type *type, unflagged rest, const char *message)
{
    uint64_t has = packed_mask((const bool *)(message + type->has_offset), type->field_count);
    while (rest.texts) {
        const size_t bit = packed_take_bit(&rest.texts);
        has |= (uint64_t)(*(const char *const *)(message + type->fields[bit].offset) != NULL)
               << bit;
    }
    while (rest.lists) {
        const size_t bit = packed_take_bit(&rest.lists);
        has |= (uint64_t)(list_at(message + type->fields[bit].offset).count > 0) << bit;
    }
    return (has | type->packed.required) & ~type->packed.read_only;
}

static uint64_t fields_to_unset(const message_type *type, const char *message)
{
    if (!type->merges)
        return 0;
    return packed_mask((const bool *)(message + type->unset_offset), type->field_count);
}

static size_t least_record_size(const message_type *type, uint64_t has, uint64_t unset)
{
    size_t size = (unset ? type->packed.unset_offset : 0) + PACKED_MASK_SIZE;
    while (has) {
        const message_field *field = &type->fields[packed_take_bit(&has)];
        const size_t end = field->packed_offset + field->type->packed_size;
        size = end > size ? end : size;
    }
    return size;
}

static void pack_messages(bytes *out, size_t link, const message_type *type, const char *messages,
                          size_t count)
{
    const unflagged rest = find_unflagged(type);
    uint64_t any = 0, any_unset = 0;
    for (size_t i = 0; i < count; i++) {
        any |= fields_to_send(type, rest, messages + i * type->size);
        any_unset |= fields_to_unset(type, messages + i * type->size);
    }
    const unflagged used = {rest.texts & any, rest.lists & any};
    const size_t size = least_record_size(type, any, any_unset);
    size_t record = append_section(out, link, count, size);
    for (size_t i = 0; i < count && !out->failed; i++, record += size) {
        const char *message = messages + i * type->size;
        uint64_t has = fields_to_send(type, used, message);
        packed_set_u64(out->data + record, has);
        if (any_unset)
            packed_set_u64(out->data + record + type->packed.unset_offset,
                           fields_to_unset(type, message));
        while (has && !out->failed) {
            const message_field *field = &type->fields[packed_take_bit(&has)];
            pack_value(out, record + field->packed_offset, field->type, message + field->offset);
        }
    }
}

static void pack_flat(bytes *out, size_t link, const message_type *type, value_list list)
{
    size_t record = append_section(out, link, list.count, type->packed.flat_size);
    for (size_t i = 0; i < list.count && !out->failed; i++, record += type->packed.flat_size) {
        const char *message = (const char *)list.items + i * type->size;
        const bool *has = (const bool *)(message + type->has_offset);
        for (size_t place = 0; place < type->field_count; place++) {
            const message_field *field = &type->fields[place];
            const double *numbers = has[place] ? message + field->offset : field->default_value;
            unsigned char *slot = out->data + record + field->packed_offset;
            for (size_t k = 0; k < field->type->size / sizeof *numbers; k++)
                packed_set_f32(slot + k * sizeof(float), (float)numbers[k]);
        }
    }
}

static void pack_items(bytes *out, size_t link, const value_type *type, value_list list)
{
    const size_t key_size = type->kind == VALUE_MAP ? PACKED_LINK_SIZE : 0;
    const size_t size = key_size + type->item->packed_size;
    size_t record = append_section(out, link, list.count, size);
    for (size_t i = 0; i < list.count; i++, record += size) {
        const char *item = (const char *)list.items + i * type->stride;
        if (key_size > 0)
            pack_text(out, record, *(const char *const *)item);
        if (out->failed)
            return;
        pack_value(out, record + key_size, type->item, item + type->value_offset);
    }
}

static void pack_linked(bytes *out, size_t link, const value_type *type, const char *value)
{
    if (type->message)
        pack_messages(out, link, type->message, value, 1);
    else if (type->kind == VALUE_LIST && type->item->message &&
             type->item->message->packed.flat_size)
        pack_flat(out, link, type->item->message, list_at(value));
    else if (type->kind == VALUE_LIST && type->item->message)
        pack_messages(out, link, type->item->message, list_at(value).items, list_at(value).count);
    else if (type->item)
        pack_items(out, link, type, list_at(value));
    else
        pack_text(out, link, *(const char *const *)value);
}

void downrange_pack(bytes *out, const operation *op, request_labels labels, const void *request)
{
    downrange_bytes_append(out, (const char[PACKED_HEADER_SIZE]){0}, PACKED_HEADER_SIZE);
    if (labels.world)
        pack_text(out, PACKED_AT_WORLD, labels.world);
    if (labels.key)
        pack_text(out, PACKED_AT_KEY, labels.key);
    if (labels.token)
        pack_text(out, PACKED_AT_TOKEN, labels.token);
    pack_messages(out, PACKED_AT_BODY, op->request, request, 1);
    if (!out->failed)
        packed_set_header(out->data, op->packed, 0, (uint32_t)out->size);
}
