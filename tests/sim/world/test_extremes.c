/* Requests drawn from the field tables, with values at and between their bounds. Whatever the
 * schema allows must run without a fault, give finite answers, and survive being saved. */
#include <math.h>

#include "service/base/field.h"
#include "service/base/rng.h"
#include "service/base/vec.h"
#include "service/codec/tagged/tagged.h"
#include "service/persist/world_hash.h"
#include "service/sim/world_save.h"
#include "tests/sim/firefight.h"
#include "tests/sim/game.h"

enum { SEEDS = 24, TICKS = 25, IDS = 5, NAMES = 3 };

typedef struct {
    rng random;
    arena memory;
    int wildness; /* Of 100 numbers, how many are extreme. */
} dice;

static int below(dice *d, int bound)
{
    return (int)(rng_next(&d->random) % (uint64_t)bound);
}

static double draw_number(dice *d, const message_field *field)
{
    const double extremes[] = {max_of(field->low, -1e15), min_of(field->high, 1e15), 0, 5e-324,
                               1e-9};
    const double plain =
        below(d, 4) ? rng_uniform(&d->random) * 3 : rng_uniform(&d->random) * 40 - 10;
    const double value = clamped(below(d, 100) < d->wildness ? extremes[below(d, 5)] : plain,
                                 field->low, field->high);
    return field->positive && value <= 0 ? 5e-324 : value;
}

static void draw_message(dice *d, const message_type *type, void *message);

static void draw_value(dice *d, const message_field *field, const value_type *type, void *value)
{
    if (type->kind == VALUE_MESSAGE) {
        draw_message(d, type->message, value);
    } else if (type->kind == VALUE_LIST || type->kind == VALUE_MAP) {
        const size_t count = (size_t)below(d, NAMES + 1);
        const value_list list = {arena_alloc(&d->memory, count, type->stride), count};
        field_set_list(value, list);
        for (size_t i = 0; i < count; i++) {
            if (type->kind == VALUE_MAP)
                *field_key(type, list, i) = text("%c", 'a' + (int)i);
            draw_value(d, field, type->item, field_item(type, list, i));
        }
    } else if (type->kind == VALUE_BOOL) {
        *(bool *)value = below(d, 3) == 0;
    } else if (type->kind == VALUE_INT) {
        *(int64_t *)value = field->high > 1e15 ? 1 + below(d, IDS) : (int64_t)draw_number(d, field);
    } else if (type->choices) {
        const uint32_t choice = (uint32_t)below(
            d, type->kind == VALUE_ENUM ? (int)type->choices->count : 1 << type->choices->count);
        memcpy(value, &choice, sizeof choice);
    } else if (type->kind == VALUE_NAME || type->kind == VALUE_TEXT || type->kind == VALUE_JSON) {
        *(const char **)value = type->kind == VALUE_JSON ? "1" : text("%c", 'a' + below(d, NAMES));
    } else {
        for (size_t i = 0; i < type->size / sizeof(double); i++)
            ((double *)value)[i] = draw_number(d, field);
    }
}

static void draw_message(dice *d, const message_type *type, void *message)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        const bool is_given =
            field->required || field->needed || below(d, type->field_count > 12 ? 5 : 2) == 0;
        if (is_given && !field->read_only) {
            field_has_flags(type, message)[i] = true;
            draw_value(d, field, field->type, field_value(field, message));
        }
    }
}

#define DRAW(d, name) drawn(d, &msg_##name##_type)
static void *drawn(dice *d, const message_type *type)
{
    void *message = arena_alloc(&d->memory, 1, type->size);
    draw_message(d, type, message);
    return message;
}

static void expect_finite(const message_type *type, const void *message);

static void expect_finite_value(const message_field *field, const value_type *type,
                                const void *value)
{
    double parts[FIELD_MAX_COMPONENTS];
    if (type->kind == VALUE_MESSAGE) {
        expect_finite(type->message, value);
    } else if (type->item) {
        for (size_t i = 0; i < field_list(value).count; i++)
            expect_finite_value(field, type->item, field_item(type, field_list(value), i));
    } else if (type->kind == VALUE_REAL || type->kind == VALUE_VEC3 || type->kind == VALUE_ANGLES) {
        for (size_t i = field_components(type, value, parts); i-- > 0;)
            if (!isfinite(parts[i]))
                ck_abort_msg("`%s` is %g", field->name, parts[i]);
    }
}

static void expect_finite(const message_type *type, const void *message)
{
    for (size_t i = 0; i < type->field_count; i++)
        expect_finite_value(&type->fields[i], type->fields[i].type,
                            field_value(&type->fields[i], message));
    const message_variant *variant = field_variant(type, message);
    if (variant)
        expect_finite(variant->type, field_variant_value(variant, message));
}

/* Retunes one definition. Many draws are refused, for loops and the like. */
static void retune(dice *d, world *w)
{
    msg_world_update update = {.has.arsenal = true};
    const char *name = text("%c", 'a' + below(d, NAMES));
    msg_bullet_entry bullet = {name, *(msg_bullet *)DRAW(d, bullet)};
    msg_weapon_entry weapon = {name, *(msg_weapon *)DRAW(d, weapon)};
    msg_body_entry body = {name, *(msg_body *)DRAW(d, body)};
    msg_material_entry material = {name, *(msg_material *)DRAW(d, material)};
    switch (below(d, 8)) {
    case 0:
        update.arsenal.bodies = (msg_body_map){&body, 1};
        break;
    case 1:
        update.arsenal.materials = (msg_material_map){&material, 1};
        break;
    case 2:
        update = (msg_world_update){.rules = *(msg_rules *)DRAW(d, rules),
                                    .lane = *(msg_lane_settings *)DRAW(d, lane_settings)};
        break;
    case 3:
    case 4:
        for (size_t i = 0; i < weapon.value.modes.count; i++) {
            weapon.value.modes.items[i].bullet = name;
            weapon.value.modes.items[i].has.bullet = true;
        }
        update.arsenal.weapons = (msg_weapon_map){&weapon, 1};
        break;
    default:
        update.arsenal.bullets = (msg_bullet_map){&bullet, 1};
    }
    problem err;
    world_update(w, &update, &err);
}

static void ask(dice *d, world *w)
{
    problem err;
    msg_trace_reply hits = {0};
    msg_command_reply foretold = {0};
    msg_aim_reply aimed = {0};
    ck_assert(world_trace(w, DRAW(d, trace), &d->memory, &hits, &err));
    ck_assert(world_aim(w, DRAW(d, lane_query), &d->memory, &aimed, &err));
    world_preview(w, DRAW(d, command), &d->memory, &foretold, &err);
    expect_finite(&msg_trace_reply_type, &hits);
    expect_finite(&msg_aim_reply_type, &aimed);
    expect_finite(&msg_command_reply_type, &foretold);
}

static void advance(dice *d, world *w)
{
    msg_command commands[6];
    msg_lane_query queries[2] = {*(msg_lane_query *)DRAW(d, lane_query),
                                 *(msg_lane_query *)DRAW(d, lane_query)};
    for (size_t i = 0; i < 6; i++) {
        commands[i] = *(msg_command *)DRAW(d, command);
        commands[i].actor = 1 + below(d, IDS);
        commands[i].action = below(d, 2) ? ACTION_PRESS : (msg_action)below(d, ACTION_COUNT);
        commands[i].mode %= 2;
        commands[i].has.actor = commands[i].has.action = true;
    }
    msg_actor revived = {
        .id = 1 + below(d, IDS), .respawn = true, .has = {.id = true, .respawn = true}};
    msg_tick request = {.dt = rng_uniform(&d->random) * 0.5,
                        .actors = {below(d, 3) ? DRAW(d, actor) : &revived, 1},
                        .obstacles = {DRAW(d, obstacle), 1},
                        .commands = {commands, 6},
                        .lanes = {queries, 2},
                        .has.dt = true};
    msg_tick_reply reply = {0};
    problem err;
    ck_assert_msg(world_tick(w, &request, &d->memory, &reply, &err), "%s", err.detail);
    expect_finite(&msg_tick_reply_type, &reply);
}

static void expect_restorable(dice *d, const world *w)
{
    msg_saved_world saved = {0}, read = {0};
    buffer bytes = {0};
    problem err = {0};
    char before[WORLD_HASH_SIZE], after[WORLD_HASH_SIZE];
    ck_assert(world_save(w, SAVE_EVERYTHING, &d->memory, &saved, &err));
    tagged_write(&bytes, &msg_saved_world_type, &saved);
    ck_assert(tagged_read(bytes.bytes, bytes.size, 1 << 20, &msg_saved_world_type, &read,
                          &d->memory, &err));
    level *map = game_level();
    world *copy = world_restore(&read, map, NULL, game_library(), &err);
    ck_assert_msg(copy, "%s: %s", err.pointer, err.detail);
    ck_assert(world_hash(w, NULL, before, &err) && world_hash(copy, NULL, after, &err));
    ck_assert_str_eq(before, after);
    world_destroy(copy);
    level_release(map);
    buffer_release(&bytes);
}

START_TEST(whatever_the_schema_allows_runs_and_can_be_saved)
{
    setup()->obj = firefight_level;
    setup()->limits.max_tick_work = setup()->limits.max_query_work = 20000;
    setup()->limits.max_check_work = 2000;
    setup()->limits.max_chain_bullets = 200;
    setup()->limits.max_event_bytes = 8192;
    const char *mode = "{'modes':[{'bullet':'a'},{'bullet':'b'}]}",
               *arms = "'weapons':['a','b','c']";
    game *g = game_create(
        "{'arsenal':{'weapons':{'a':%s,'b':%s,'c':%s},'bullets':{'a':{},'b':{},'c':{}},"
        "'bodies':{'a':{},'b':{},'c':{}}},'actors':[{'id':1,'team':1,%s},"
        "{'id':2,'team':1,'position':[2,0,0],%s},{'id':3,'position':[5,0,0],'aim':[-1,0,0],%s},"
        "{'id':4,'position':[1,2,0],%s}]}",
        mode, mode, mode, arms, arms, arms, arms);
    dice d = {{(uint64_t)_i}, .wildness = 5 + _i % 4 * 15};
    for (int i = 0; i < TICKS; i++) {
        for (int times = i ? 1 : 20; times > 0; times--)
            retune(&d, g->world);
        advance(&d, g->world);
        ask(&d, g->world);
        if (i % 6 == 0)
            expect_restorable(&d, g->world);
        arena_reset(&d.memory);
    }
    arena_release(&d.memory);
    ck_assert_int_eq(world_stats(g->world).ticks, TICKS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, whatever_the_schema_allows_runs_and_can_be_saved, 0, SEEDS);
}
