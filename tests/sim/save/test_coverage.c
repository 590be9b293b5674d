/* No saved field can be forgotten. Each holds something in one of two long fights, so one that is
 * not saved is missed here. Each copy has its original's hash, so one that is not restored is too.
 */
#include "service/base/field.h"
#include "service/base/message.h"
#include "service/sim/world_save.h"
#include "tests/sim/carnival.h"
#include "tests/sim/copies.h"

enum { MOST_FIELDS = 1024 };

static struct {
    const message_field *fields[MOST_FIELDS];
    size_t count;
} seen;

static bool is_seen(const message_field *field)
{
    for (size_t i = 0; i < seen.count; i++)
        if (seen.fields[i] == field)
            return true;
    return false;
}

/* The saved message that a field is, or is a list of; or NULL. Settings are saved whole. */
static const message_type *saved_part(const message_field *field)
{
    const value_type *type = field->type->item ? field->type->item : field->type;
    return type->message && strncmp(type->message->name, "saved_", 6) == 0 ? type->message : NULL;
}

static bool says_something(const message_field *field, const void *value)
{
    static const char zeros[4096];
    if (field->type->item)
        return field_list(value).count > 0;
    return memcmp(value, zeros, field->type->size) != 0 &&
           !(field->default_value && memcmp(value, field->default_value, field->type->size) == 0);
}

static void note(const message_type *type, const void *message)
{
    for (const message_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        const void *value = field_value(field, message);
        if (!says_something(field, value))
            continue;
        ck_assert_uint_lt(seen.count, MOST_FIELDS);
        if (!is_seen(field))
            seen.fields[seen.count++] = field;
        if (saved_part(field) && !field->type->item)
            note(saved_part(field), value);
        for (size_t i = 0; saved_part(field) && field->type->item && i < field_list(value).count;
             i++)
            note(saved_part(field), field_item(field->type, field_list(value), i));
    }
}

static void note_world(const game *g)
{
    arena memory = {0};
    msg_saved_world saved = {0};
    problem err;
    ck_assert(world_save(g->world, SAVE_SIMULATION, &memory, &saved, &err));
    note(&msg_saved_simulation_type, &saved.simulation);
    arena_release(&memory);
}

static const char *unseen(const message_type *type)
{
    const char *names = "";
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (!is_seen(field))
            names = text("%s %s.%s", names, type->name, field->name);
        else if (saved_part(field))
            names = text("%s%s", names, unseen(saved_part(field)));
    }
    return names;
}

static void check_copy(const game *g, int turn)
{
    note_world(g);
    game *copy = turn % 4 ? forked(g, NULL) : restored(g);
    ck_assert_str_eq(hash_of(copy), hash_of(g));
    game_end(copy);
}

START_TEST(every_saved_field_is_saved_and_restored)
{
    firefight f;
    setup()->obj = firefight_level;
    setup()->mesh = carnival_mesh;
    game *g = game_create("%s", firefight_begin(&f, 1));
    for (int i = 0; i < 750; i++) {
        bool is_update;
        const char *request = firefight_next(&f, &is_update);
        call(g, is_update ? "update" : "tick", "%s", request);
        check_copy(g, i);
    }
    firefight_end(&f);
    g = game_create("%s", carnival_begin(&f, 1));
    for (int i = 0; i < 250; i++) {
        call(g, "tick", "%s", carnival_next(&f));
        check_copy(g, i);
    }
    firefight_end(&f);

    /* What neither fight comes to. */
    g = ARMED(.bullet =
                  "'speed':100,'homing':{'turn_rate':9,'stop_within':900},"
                  "'penetrate':{'actors':1},'attack':{'effects':"
                  "[{'name':'a','duration':9},{'name':'b','duration':9,'max_stacks':2}]},'count':2",
              .actors = "{'id':2,'position':[99,0,0],'movement':{'run_speed':9}}",
              .world = "'frame':'quake','lane':{'radius':9}");
    tick(g, 1, "{'actor':1,'do':'fire','target':2,'at':0}");
    check_copy(g, 0);
    g = ARMED(.mode = "'windup':9");
    for (int i = 1; i <= 2; i++) {
        call(g, "tick", "{'continuous':true,'dt':0.1}");
        call(g, "tick",
             "{'continuous':true,'actors':[{'id':1,'position':[0,0.%d,0]}],"
             "'commands':[{'actor':1,'do':'press','advice':true}]}",
             i);
        check_copy(g, 0);
    }
    /* Only format 1 has that. */
    ck_assert_str_eq(unseen(&msg_saved_simulation_type), " saved_wall.obstacle");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_saved_field_is_saved_and_restored);
}
