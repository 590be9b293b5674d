#include "tests/fuzz/draw.h"

#include "service/base/field.h"
#include "service/base/message.h"
#include "service/base/vec.h"
#include "tests/fuzz/fuzz.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(s, array) (array)[draw_below(s, COUNT(array))]

/* The texts for fields whose names start so; the last serves the rest. */
static const struct {
    const char *start, *texts[8];
} vocabularies[] = {
    {"weapon", {"gun", "gun", "ak47", "shotgun", "minigun", "beam_gun", "flak_cannon", "longbow"}},
    {"held", {"gun", "gun", "ak47", "spell_staff", "beam_gun", "rocket_launcher", "longbow", "x"}},
    {"inventory", {"gun", "gun", "gun", "ak47", "ak47", "beam_gun", "longbow", "x"}},
    {"bullet",
     {"slug", "slug", "spark", "spark", "x", "ak47_round", "launcher_grenade", "poison_cloud"}},
    {"bod",
     {"human", "human", "human_hitboxes", "human_hitboxes", "human_crouched", "x", "x", "y"}},
    {"material", {"brick", "brick", "plywood", "plywood", "sheet_metal", "chain_link", "x", ""}},
    {"zone", {"head", "head", "head", "torso", "torso", "legs", "x", ""}},
    {"", {"x", "x", "y", "gun", "slug", "spark", "yard", "arena"}},
};

size_t draw_below(draw_source *s, size_t bound)
{
    REQUIRE(bound > 0, "there is nothing to choose from");
    if (s->rest.size == 0)
        return s->random ? rng_next(s->random) % bound : 0;
    s->rest.size--;
    return (unsigned char)*s->rest.bytes++ % bound;
}

static bool is_rare(draw_source *s, size_t one_in)
{
    return draw_below(s, one_in) == one_in - 1;
}

static const char *draw_text(draw_source *s, const message_field *field)
{
    size_t i = 0;
    while (strncmp(field->name, vocabularies[i].start, strlen(vocabularies[i].start)) != 0)
        i++;
    return PICK(s, vocabularies[i].texts);
}

static int64_t draw_integer(draw_source *s, const message_field *field, int64_t before)
{
    const int64_t low = (int64_t)max_of(field->low, -9e18),
                  high = (int64_t)min_of(field->high, 9e18);
    if (!is_rare(s, 6))
        return (low > 0 ? low : 0) + (int64_t)draw_below(s, low > 0 ? 5 : 3);
    const int64_t near = before / 2 > INT64_MIN / 4 && before / 2 < INT64_MAX / 4 ? before : 0;
    const int64_t edges[] = {low,      high,     low - 1,  high + 1,
                             -1,       9,        near + 1, near - 1,
                             near * 2, near / 2, 1000,     INT64_C(1) << draw_below(s, 63)};
    return PICK(s, edges);
}

static double draw_real(draw_source *s, const message_field *field, double before)
{
    const double step = field->unit == UNIT_SECONDS ? 1 / 64.0 : 1 / 4.0;
    const bool is_signed = field->low < 0 && field->unit != UNIT_SECONDS;
    if (!is_rare(s, 8)) {
        const size_t b = draw_below(s, 128);
        const double usual = b >= 96 ? 0 : step * ((double)b - (is_signed ? 40 : 0));
        return clamped(usual, field->low, field->high);
    }
    const double power = ldexp(1, (int)draw_below(s, 80) - 40);
    const double edges[] = {field->low, field->high, 5e-324,        1e-160,     1e-9,    0.001,
                            power,      -power,      before + 1e-9, 2 * before, -before, 1};
    return clamped(PICK(s, edges), -1e308, 1e308);
}

static void fill_message(draw_source *s, const message_type *type, void *message);
static void draw_value(draw_source *s, const message_field *field, const value_type *type,
                       void *value);

/* A map gets one entry, so that it is in order. */
static void draw_items(draw_source *s, const message_field *field, const value_type *type,
                       void *value)
{
    static const size_t counts[] = {1, 1, 1, 2, 2, 3, 4, 0};
    value_list list = {.count = type->kind == VALUE_MAP ? 1 : PICK(s, counts)};
    list.items = arena_alloc(s->memory, list.count, type->stride);
    for (size_t i = 0; i < list.count; i++) {
        if (type->kind == VALUE_MAP)
            *field_key(type, list, i) = draw_text(s, field);
        draw_value(s, field, type->item, field_item(type, list, i));
    }
    field_set_list(value, list);
}

static void draw_value(draw_source *s, const message_field *field, const value_type *type,
                       void *value)
{
    uint32_t choice = 0;
    switch (type->kind) {
    case VALUE_BOOL:
        *(bool *)value = !is_rare(s, 3);
        return;
    case VALUE_INT:
        *(int64_t *)value = draw_integer(s, field, *(int64_t *)value);
        return;
    case VALUE_NAME:
    case VALUE_TEXT:
    case VALUE_JSON:
        *(const char **)value = type->kind == VALUE_JSON ? "[1]" : draw_text(s, field);
        return;
    case VALUE_ENUM:
    case VALUE_FLAGS:
        choice = (uint32_t)draw_below(s, type->choices->count);
        choice = type->kind == VALUE_ENUM ? choice : 1U << choice | (uint32_t)draw_below(s, 4);
        memcpy(value, &choice, sizeof choice);
        return;
    case VALUE_LIST:
    case VALUE_MAP:
        draw_items(s, field, type, value);
        return;
    case VALUE_MESSAGE:
        fill_message(s, type->message, value);
        return;
    default:
        for (double *part = value; (char *)part < (char *)value + type->size; part++)
            *part = draw_real(s, field, *part);
    }
}

/* A tag is left alone, because the fields that it brings share their memory. */
static void give(draw_source *s, const message_type *type, void *message, size_t place)
{
    const message_field *field = &type->fields[place];
    if (field->read_only || field == type->tag)
        return;
    field_has_flags(type, message)[place] = true;
    draw_value(s, field, field->type, field_value(field, message));
}

static void fill_message(draw_source *s, const message_type *type, void *message)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        /* The first two fields tend to say who and what, but most `extends` would be refused. */
        const bool is_usual = i < 2 && strcmp(field->name, "extends") != 0;
        if (field->required || field->needed || (is_usual && !is_rare(s, 16)))
            give(s, type, message, i);
    }
    for (size_t left = draw_below(s, type->field_count / 4 + 2); left > 0; left--) {
        const size_t place = draw_below(s, type->field_count);
        if (type->merges && is_rare(s, 16) && !type->fields[place].read_only)
            field_unset_flags(type, message)[place] = true;
        else
            give(s, type, message, place);
    }
    if (s->fills_defaults)
        message_fill_defaults(type, message, 1);
}

void *draw_message(draw_source *s, const message_type *type)
{
    void *message = arena_alloc(s->memory, 1, type->size);
    fill_message(s, type, message);
    return message;
}

void draw_field(draw_source *s, const message_type *type, void *message, const char *name)
{
    size_t place = 0;
    while (strcmp(type->fields[place].name, name) != 0)
        place++;
    give(s, type, message, place);
}

static void edit_value(draw_source *s, const message_field *field, const value_type *type,
                       void *value)
{
    const bool has_items = type->kind == VALUE_LIST || type->kind == VALUE_MAP;
    value_list list = has_items ? field_list(value) : (value_list){0};
    if (type->kind == VALUE_MESSAGE) {
        draw_edit(s, type->message, value);
    } else if (list.count == 0) {
        draw_value(s, field, type, value);
    } else if (!is_rare(s, 12)) {
        edit_value(s, field, type->item, field_item(type, list, draw_below(s, 256) % list.count));
    } else if (type->kind == VALUE_MAP || is_rare(s, 2)) {
        field_set_list(value, (value_list){list.items, list.count - 1});
    } else {
        char *longer = arena_alloc(s->memory, list.count + 1, type->stride);
        memcpy(longer, list.items, list.count * type->stride);
        memcpy(longer + list.count * type->stride, field_item(type, list, list.count - 1),
               type->stride);
        field_set_list(value, (value_list){longer, list.count + 1});
    }
}

static bool is_branch(const message_field *field, const void *message)
{
    const value_kind kind = field->type->kind;
    return kind == VALUE_MESSAGE || ((kind == VALUE_LIST || kind == VALUE_MAP) &&
                                     field_list(field_value(field, message)).count > 0);
}

void draw_edit(draw_source *s, const message_type *type, void *message)
{
    /* Most leaves are deep down, so a branch gets more chances. */
    size_t place = draw_below(s, type->field_count);
    for (int tries = 0; tries < 2 && !is_branch(&type->fields[place], message); tries++)
        place = draw_below(s, type->field_count);
    const message_field *field = &type->fields[place];
    if (field == type->tag)
        return;
    field_has_flags(type, message)[place] = !is_rare(s, 32);
    edit_value(s, field, field->type, field_value(field, message));
}
