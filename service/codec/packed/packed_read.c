#include "service/codec/packed/packed_read.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "proto/generated/operations.h"
#include "proto/packed.h"
#include "service/base/field.h"
#include "service/codec/packed/packed_frame.h"

static bool read_record(packed_frame *f, const unsigned char *record, size_t size,
                        const message_type *type, void *message, const field_path *at);
static bool read_linked(packed_frame *f, const unsigned char *link, const value_type *type,
                        void *value, const field_path *at);

static const char *name_of(const field_path *at)
{
    while (at && !at->key)
        at = at->parent;
    return at ? at->key : "";
}

static inline bool read_reals(packed_frame *f, const unsigned char *slot, size_t size, void *value,
                              const field_path *at)
{
    const uint64_t exponent = UINT64_C(0x7FF) << 52;
    packed_copy_words(value, slot, size);
    for (size_t i = 0; i < size; i += sizeof(double)) {
        if ((packed_u64(slot + i) & exponent) != exponent)
            continue;
        if (!f->in_entry)
            return problem_fail(f->err, PROBLEM_INVALID, at,
                                "`%.80s` must be finite, not NaN or infinity", name_of(at));
        ((double *)value)[i / sizeof(double)] = INFINITY;
    }
    return true;
}

static bool read_choice(packed_frame *f, const unsigned char *slot, const value_type *type,
                        void *value, const field_path *at)
{
    const uint32_t choice = packed_u32(slot), count = type->choices->count;
    memcpy(value, &choice, sizeof choice);
    if (type->kind == VALUE_ENUM ? choice < count : (uint64_t)choice >> count == 0)
        return true;
    return problem_fail(f->err, PROBLEM_INVALID, at,
                        "`%.80s` holds an unknown %s: this daemon knows numbers 0 to %" PRIu32,
                        name_of(at), type->choices->name, count - 1);
}

static inline bool read_value(packed_frame *f, const unsigned char *slot, const value_type *type,
                              void *value, const field_path *at)
{
    switch (type->kind) {
    case VALUE_BOOL:
        *(bool *)value = *slot;
        return *slot <= 1 || problem_fail(f->err, PROBLEM_MALFORMED, at,
                                          "`%.80s` must be 0 or 1, not %d", name_of(at), *slot);
    case VALUE_INT:
        packed_copy(value, slot, sizeof(int64_t));
        return true;
    case VALUE_REAL:
    case VALUE_VEC3:
    case VALUE_QUAT:
    case VALUE_ANGLES:
        return read_reals(f, slot, type->size, value, at);
    case VALUE_ENUM:
    case VALUE_FLAGS:
        return read_choice(f, slot, type, value, at);
    default:
        return read_linked(f, slot, type, value, at);
    }
}

static bool find_message(const packed_frame *f, const unsigned char *link, const message_type *type,
                         packed_section *section, const field_path *at)
{
    if (!packed_frame_section(f, link, PACKED_MASK_SIZE, section, at))
        return false;
    return section->count == 1 ||
           problem_fail(f->err, PROBLEM_MALFORMED, at, "a `%s` is a section of one record, not %zu",
                        type->name, section->count);
}

static bool read_message(packed_frame *f, const unsigned char *link, const message_type *type,
                         void *message, const field_path *at)
{
    packed_section section;
    return find_message(f, link, type, &section, at) &&
           read_record(f, section.records, section.record_size, type, message, at);
}

/* Goes field by field, so that the inner loop does nothing but widen floats. Flat records lie
 * in entries, so a number that is not finite is left for the entry's check. */
static bool read_flat_list(packed_frame *f, const unsigned char *link, const message_type *type,
                           void *value, const field_path *at)
{
    packed_section section;
    if (!packed_frame_section(f, link, type->packed.flat_size, &section, at))
        return false;
    const size_t stride = type->size;
    char *items = packed_frame_alloc(f, section.count, stride, at);
    if (!items)
        return false;
    for (size_t place = 0; place < type->field_count; place++) {
        const message_field *field = &type->fields[place];
        const size_t width = field->type->size / sizeof(double);
        for (size_t i = 0; i < section.count; i++) {
            const unsigned char *slot =
                section.records + i * section.record_size + field->packed_offset;
            double *numbers = field_value(field, items + i * stride);
            for (size_t k = 0; k < width; k++) {
                const float number = packed_f32(slot + k * sizeof(float));
                numbers[k] = isfinite(number) ? number : INFINITY;
            }
            field_has_flags(type, items + i * stride)[place] = true;
        }
    }
    field_set_list(value, (value_list){items, section.count});
    return true;
}

static bool read_list(packed_frame *f, const unsigned char *link, const value_type *type,
                      void *value, const field_path *at)
{
    const message_type *message = type->item->message;
    if (message && message->packed.flat_size)
        return read_flat_list(f, link, message, value, at);
    packed_section section;
    if (!packed_frame_section(f, link, message ? PACKED_MASK_SIZE : type->item->packed_size,
                              &section, at))
        return false;
    const value_list list = {packed_frame_alloc(f, section.count, type->stride, at), section.count};
    if (!list.items)
        return false;
    for (size_t i = 0; i < list.count; i++) {
        const unsigned char *record = section.records + i * section.record_size;
        void *item = field_item(type, list, i);
        const field_path here = {.parent = at, .index = i};
        if (!(message ? read_record(f, record, section.record_size, message, item, &here)
                      : read_value(f, record, type->item, item, &here)))
            return false;
    }
    field_set_list(value, list);
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool read_map(packed_frame *f, const unsigned char *link, const value_type *type,
                     void *value, const field_path *at)
{
    packed_section section;
    if (!packed_frame_section(f, link, PACKED_LINK_SIZE + type->item->packed_size, &section, at))
        return false;
    const value_list map = {packed_frame_alloc(f, section.count, type->stride, at), section.count};
    if (!map.items)
        return false;
    for (size_t i = 0; i < map.count; i++) {
        const unsigned char *record = section.records + i * section.record_size;
        const char **key = field_key(type, map, i);
        if (!packed_frame_text(f, record, key, at) ||
            !read_value(f, record + PACKED_LINK_SIZE, type->item, field_item(type, map, i),
                        PATH_KEY(at, *key)))
            return false;
    }
    qsort(map.items, map.count, type->stride, compare_keys);
    for (size_t i = 1; i < map.count; i++) {
        const char *key = *field_key(type, map, i);
        if (strcmp(*field_key(type, map, i - 1), key) == 0)
            return problem_fail(f->err, PROBLEM_MALFORMED, PATH_KEY(at, key),
                                "the key \"%.80s\" is given twice", key);
    }
    field_set_list(value, map);
    return true;
}

static bool read_linked(packed_frame *f, const unsigned char *link, const value_type *type,
                        void *value, const field_path *at)
{
    if (type->kind == VALUE_MESSAGE)
        return read_message(f, link, type->message, value, at);
    if (type->kind == VALUE_LIST)
        return read_list(f, link, type, value, at);
    if (type->kind == VALUE_MAP)
        return read_map(f, link, type, value, at);
    return packed_frame_text(f, link, value, at);
}

static bool check_masks(const message_type *type, uint64_t has, uint64_t unset,
                        const field_path *at, problem *err)
{
    uint64_t unknown = (has | unset) & ~packed_known_bits(type->field_count);
    if (unknown)
        return problem_fail(err, PROBLEM_INVALID, at,
                            "unknown field number %zu in `%s`, which has %zu fields in this "
                            "daemon; the client may be newer",
                            packed_take_bit(&unknown), type->name, type->field_count);
    uint64_t lacking = type->packed.required & ~type->packed.read_only & (~has | unset);
    if (!lacking)
        return true;
    const size_t bit = packed_take_bit(&lacking);
    const message_field *field = &type->fields[bit];
    if (unset >> bit & 1)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(at, "unset"),
                            "`%s` is required, so it cannot be unset", field->name);
    return problem_fail(err, PROBLEM_INVALID, PATH_KEY(at, field->name), "`%s` needs `%s`: %s",
                        type->name, field->name, field->help);
}

static bool asks_to_inherit(const message_field *field, const void *value)
{
    if (field->type->kind == VALUE_REAL)
        return *(const double *)value == -1;
    return field->type->kind == VALUE_INT && *(const int64_t *)value == -1;
}

static inline bool check_slot(const packed_frame *f, const message_field *field, size_t record_size,
                              const field_path *at)
{
    return field->packed_offset + field->type->packed_size <= record_size ||
           problem_fail(f->err, PROBLEM_MALFORMED, at,
                        "`%s` is marked present, but lies past the record's %zu bytes", field->name,
                        record_size);
}

static bool read_record(packed_frame *f, const unsigned char *record, size_t size,
                        const message_type *type, void *message, const field_path *at)
{
    uint64_t has = packed_u64(record), unset = 0;
    if (type->merges && size >= type->packed.unset_offset + PACKED_MASK_SIZE)
        unset = packed_u64(record + type->packed.unset_offset);
    if (!check_masks(type, has, unset, at, f->err))
        return false;
    const bool in_entry = f->in_entry;
    for (has &= ~type->packed.read_only; has;) {
        const size_t bit = packed_take_bit(&has);
        const message_field *field = &type->fields[bit];
        const field_path here = {.parent = at, .key = field->name};
        void *value = field_value(field, message);
        if (!check_slot(f, field, size, &here))
            return false;
        f->in_entry = in_entry || field_holds_entries(field);
        if (!read_value(f, record + field->packed_offset, field->type, value, &here))
            return false;
        if (field->inherits && asks_to_inherit(field, value)) {
            memset(value, 0, field->type->size);
            unset |= UINT64_C(1) << bit;
        } else {
            field_has_flags(type, message)[bit] = true;
        }
    }
    f->in_entry = in_entry;
    for (unset &= ~type->packed.read_only; unset;)
        field_unset_flags(type, message)[packed_take_bit(&unset)] = true;
    return true;
}

static bool find_operation(const packed_frame *f, const operation **found)
{
    const unsigned number = packed_u16(f->bytes + PACKED_AT_OPERATION);
    for (const operation *op = operations; number != 0 && op < operations + OP_COUNT; op++) {
        if (op->packed == number) {
            *found = op;
            return true;
        }
    }
    return problem_fail(f->err, PROBLEM_NOT_FOUND, NULL, "there is no packed operation number %u",
                        number);
}

static bool read_header_text(packed_frame *f, size_t offset, const char *name, const char **text)
{
    const unsigned char *link = f->bytes + offset;
    return packed_u32(link) == 0 || packed_frame_text(f, link, text, PATH_KEY(NULL, name));
}

static bool read_header(packed_frame *f, packed_request *request)
{
    return packed_frame_open(f) && find_operation(f, &request->op) &&
           read_header_text(f, PACKED_AT_WORLD, "world", &request->world) &&
           read_header_text(f, PACKED_AT_KEY, "key", &request->key) &&
           read_header_text(f, PACKED_AT_TOKEN, "token", &request->token);
}

bool packed_read_header(const void *bytes, size_t size, packed_request *request, arena *memory,
                        problem *err)
{
    packed_frame f = packed_frame_of(bytes, size, memory, err);
    return read_header(&f, request);
}

static bool open_batch(const packed_frame *f, packed_batch *batch)
{
    const message_field *list = &msg_ticks_type.fields[0];
    const field_path *at = PATH_KEY(NULL, list->name);
    packed_section body;
    batch->frame = *f;
    if (!find_message(f, f->bytes + PACKED_AT_BODY, &msg_ticks_type, &body, NULL) ||
        !check_masks(&msg_ticks_type, packed_u64(body.records), 0, NULL, f->err))
        return false;
    return !(packed_u64(body.records) & 1) ||
           (check_slot(f, list, body.record_size, at) &&
            packed_frame_section(f, body.records + list->packed_offset, PACKED_MASK_SIZE,
                                 &batch->items, at));
}

bool packed_read(const void *bytes, size_t size, packed_request *request, arena *memory,
                 problem *err)
{
    packed_frame f = packed_frame_of(bytes, size, memory, err);
    if (!read_header(&f, request))
        return false;
    const message_type *type = request->op->request;
    request->message = packed_frame_alloc(&f, 1, type->size, NULL);
    if (!request->message)
        return false;
    return type == &msg_ticks_type
               ? open_batch(&f, &request->batch)
               : read_message(&f, f.bytes + PACKED_AT_BODY, type, request->message, NULL);
}

static const unsigned char *item_at(const packed_batch *batch, size_t index)
{
    return batch->items.records + index * batch->items.record_size;
}

bool packed_read_item_world(packed_batch *batch, size_t index, const char **world)
{
    const message_field *field = &msg_batch_tick_type.fields[0];
    const unsigned char *record = item_at(batch, index);
    const field_path *at = PATH_KEY(PATH_INDEX(PATH_KEY(NULL, "ticks"), index), field->name);
    return !(packed_u64(record) & 1) ||
           (check_slot(&batch->frame, field, batch->items.record_size, at) &&
            packed_frame_text(&batch->frame, record + field->packed_offset, world, at));
}

/* A `batch_tick` is its `world`, and then the fields of a `tick`. */
static void copy_tick(const msg_batch_tick *item, msg_tick *tick)
{
    for (size_t i = 0; i < msg_tick_type.field_count; i++) {
        const message_field *field = &msg_tick_type.fields[i];
        memcpy(field_value(field, tick), field_value(&msg_batch_tick_type.fields[i + 1], item),
               field->type->size);
    }
    memcpy(field_has_flags(&msg_tick_type, tick), field_has_flags(&msg_batch_tick_type, item) + 1,
           msg_tick_type.field_count * sizeof(bool));
}

bool packed_read_item(const packed_batch *batch, size_t index, size_t *allowance, msg_tick *tick,
                      arena *memory, problem *err)
{
    packed_frame f = batch->frame;
    f.allowance = *allowance;
    f.memory = memory;
    f.err = err;
    msg_batch_tick *item = packed_frame_alloc(&f, 1, sizeof *item, NULL);
    const bool ok = item && read_record(&f, item_at(batch, index), batch->items.record_size,
                                        &msg_batch_tick_type, item, NULL);
    if (ok)
        copy_tick(item, tick);
    /* Or each later item could check the same long text, only to be refused too. */
    *allowance = !ok && err->code == PROBLEM_TOO_LARGE ? 0 : f.allowance;
    return ok;
}
