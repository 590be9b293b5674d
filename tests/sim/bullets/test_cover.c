/* What cover does: what its faces cost, and whom it hides from a blade or a blast. */
#include <math.h>

#include "tests/sim/staging.h"

#define FRAMED(json) in_frame(_i, json)
#define FIRE "{'actor':1,'do':'fire'}"
#define TARGET "{'id':2,'position':[10,0,0],'health':500}"
#define WOOD "'wood':{'resistance':10}"
#define BOMB                                                                                       \
    "'speed':0,'lifetime':0,'attack':{'impulse':L[10],'splash':{'damage':100,'radius':L[5],"       \
    "'inner_radius':L[5]}}"

static const char *board(double from, double to)
{
    return box_obj((dvec3){from, -5, -5}, (dvec3){to, 5, 5});
}

/* The damage of a round that pays 2.5 for each centimetre, through boards that are square to it or
 * at 60 degrees. They are the level, a mesh obstacle, or boxes. */
static double through(int form, const double edges[4], double radius, bool is_hitscan, bool slants)
{
    const char *obj =
        text("usemtl wood\n%s%s", board(edges[0], edges[1]), board(edges[2], edges[3]));
    const char *boxes = "";
    for (int i = 0; i < 2; i++)
        boxes = text("%s%s{'id':%d,'material':'wood','min':[%g,-5,-5],'max':[%g,5,5]}", boxes,
                     i ? "," : "", i + 1, edges[2 * i], edges[2 * i + 1]);
    setup()->obj = form == 0 ? obj : NULL;
    setup()->mesh = obj;
    game *g = ARMED(.bullet = text("'hitscan':%s,'radius':%g,'penetrate':{'power':4},"
                                   "'attack':{'damage':100}",
                                   is_hitscan ? "true" : "false", radius),
                    .materials = WOOD,
                    .shooter = slants ? "'position':[4,-1.7320508,0],'aim':[1,1.7320508,0]" : "",
                    .actors = slants ? "{'id':2,'position':[8,5.196,0],'health':500}" : TARGET,
                    .obstacles = form == 0   ? ""
                                 : form == 1 ? "{'id':1,'mesh':'boards','mesh_digest':'0'}"
                                             : boxes);
    tick(g, 0, FIRE);
    run_until(g, 0.3, 60);
    const double damage = damage_to(g, 2);
    game_end(g);
    return damage;
}

START_TEST(boards_cost_their_thickness_however_close_and_whatever_the_round)
{
    static const double boards[][4] = {{5, 5.05, 5.05, 5.1},  {5, 5.05, 5.051, 5.101},
                                       {5, 5.05, 5.08, 5.13}, {5, 5.01, 5.5, 5.59},
                                       {5, 5.05, 5.03, 5.08}, {5, 5.32, 5.32, 5.64}};
    for (size_t i = 0; i < 6; i++) {
        for (int way = 0; way < 12; way++) {
            const bool slants = way & 1;
            const double radius = (double[]){0, 0.04, 0.2}[way >> 2];
            const double damage = through(_i, boards[i], radius, way & 2, slants);
            ck_assert_msg(fabs(damage - (i == 5   ? 0
                                         : slants ? 50
                                                  : 75)) < 0.01,
                          "boards %zu, way %d: %g", i, way, damage);
        }
    }
}
END_TEST

START_TEST(a_wide_blade_needs_a_clear_line_unless_it_passes_walls)
{
    static const struct {
        const char *members;
        double damage;
    } cases[] = {{"'radius':1,'map_radius':0", 0},
                 {"'map_radius':0,'grow':{'radius':1,'time':0.01}", 0},
                 {"'traces':[{'offset':[1,0,0],'radius':0.2}]", 0},
                 {"'radius':1,'map_radius':0,'hitscan':true", 0},
                 {"'traces':[{'offset':[1,0,0],'radius':0.2}],'hitscan':true", 0},
                 {"'radius':1,'map_radius':0,'penetrate':{'map':true}", 10},
                 {"'radius':1,'map_radius':0,'needs_sight':false", 10}};
    for (int is_open = 0; is_open < 2; is_open++) {
        game *g = ARMED(.bullet = text("'speed':5,'range':0.7,'attack':{'damage':10},%s",
                                       cases[_i / FORM_COUNT].members),
                        .actors = "{'id':2,'position':[1.5,0,0]}",
                        .obstacles = text("{'id':1,'center':[0.9,%d,0],%s}", 9 * is_open,
                                          box_as(_i % FORM_COUNT, (dvec3){0.05, 3, 3})));
        tick(g, 0, FIRE);
        tick(g, 1, "");
        ck_assert_double_eq(damage_to(g, 2), is_open ? 10 : cases[_i / FORM_COUNT].damage);
    }
}
END_TEST

/* What a blast at `origin` does to one who stands at the origin. All is in the default frame. */
static json_t *blast(int frame_index, const char *origin, const char *victim, const char *cover)
{
    game *g = game_create(
        "%s", in_frame(frame_index, text("{'frame':F,'arsenal':{'bullets':{'bomb':{" BOMB
                                         "}}},'actors':[{'id':2%s}],"
                                         "'obstacles':[%s]}",
                                         victim, cover)));
    call(g, "spawn", "%s", in_frame(frame_index, text("{'bullet':'bomb','origin':P%s}", origin)));
    tick(g, 0.1, "");
    return events(g, "'type':'hit'");
}

#define SLAB(id, center, half) "{'id':" #id ",'center':P" center ",'half_size':S" half "}"

static const char *const victims[] = {
    "", ",'shapes':[{'box':{'center':O[0,0,0.9],'half_size':O[0.2,0.3,0.9]}}]",
    ",'shapes':[{'capsule':{'a':O[0,0,0.3],'b':O[0,0,1.3],'radius':L[0.3]}},"
    "{'sphere':{'center':O[0,0,1.68],'radius':L[0.12]}}]"};

START_TEST(a_blast_reaches_whoever_shows_a_fair_part)
{
    static const char *const covers[] = {
        SLAB(1, "[0.5,0,0]", "[0.1,5,1.25]") "," SLAB(2, "[0.5,0,3.72]", "[0.1,5,2]"), /* Window. */
        SLAB(1, "[0.6,0,0]", "[0.1,0.1,5]"),     /* A lamp post. */
        SLAB(1, "[0.5,4.95,0]", "[0.1,5.05,5]"), /* A corner. */
        SLAB(1, "[0.5,0,3.7]", "[0.05,5,3]"),    /* A raised shutter. */
        SLAB(1, "[0.5,0,0]", "[0.1,5,1.45]")};   /* A parapet. */
    for (size_t i = 0; i < 15; i++)
        ck_assert_msg(
            holds(blast(_i, "[3,0,1.5]", victims[i % 3], covers[i / 3]), "[{'damage':100}]", 1e-9),
            "cover %zu, victim %zu", i / 3, i % 3);
}
END_TEST

START_TEST(no_blast_leaks_through_a_wall_even_to_one_who_leans_into_it)
{
    static const char *const covers[] = {
        SLAB(1, "[0.5,0,0]", "[0.1,9,9]"), SLAB(1, "[0.35,0,0]", "[0,9,9]"),
        SLAB(1, "[0.1,0,0]", "[0.01,9,9]"),
        SLAB(1, "[1,5,0]", "[0.1,5,9]") "," SLAB(2, "[1,-5,0]", "[0.1,5,9]")};
    static const char *const origins[] = {"[2,0,0.9]", "[1.2,3,0]", "[1.11,-2,3]"};
    for (size_t i = 0; i < 36; i++)
        ck_assert_msg(
            !json_array_size(blast(_i, origins[i / 12], victims[i % 3], covers[i / 3 % 4])),
            "case %zu", i);
}
END_TEST

START_TEST(no_blast_leaks_through_a_floor_or_a_ceiling)
{
    for (size_t i = 0; i < 3; i++) {
        EXPECT(blast(_i, "[0.5,0,-0.5]", victims[i], SLAB(1, "[0,0,0]", "[9,9,0]")), "[]");
        EXPECT(blast(_i, "[0.5,0,-0.5]", victims[i], SLAB(1, "[0,0,0.03]", "[9,9,0.01]")), "[]");
        EXPECT(blast(_i, "[0.5,0,2.5]", victims[i], SLAB(1, "[0,0,1.7]", "[9,9,0.01]")), "[]");
    }
}
END_TEST

START_TEST(splash_pushes_through_the_centre)
{
    for (size_t i = 0; i < 3; i++)
        EXPECT(blast(_i, "[-1.2,0,0]", victims[i], ""), FRAMED("[{'impulse':P[8,0,6]}]"));
    EXPECT(blast(_i, "[0,0,0.05]", "", ""), FRAMED("[{'impulse':P[0,0,10]}]"));
}
END_TEST

START_TEST(whom_a_bullet_ends_on_takes_the_greater_of_direct_and_splash)
{
    static const struct {
        const char *members, *attack, *hits;
    } cases[] = {
        {"'hitscan':true", "'damage':20", "[{'kind':'splash','damage':60}]"},
        {"'speed':50", "'damage':20", "[{'kind':'splash','damage':60}]"},
        {"'speed':50", "'damage':90", "[{'kind':'direct','damage':90}]"},
        {"'speed':50", "'damage':60", "[{'kind':'direct','damage':60}]"},
        {"'speed':50", "'damage':40,'zones':{'head':2}", "[{'kind':'direct','damage':80}]"},
        {"'speed':50", "'damage':90,'falloff':{'end':5,'min_scale':0.5}", "[{'damage':60}]"}};
    game *g = ARMED(.bullet = text("%s,'attack':{%s,'splash':{'damage':60,'radius':3,"
                                   "'inner_radius':1}}",
                                   cases[_i].members, cases[_i].attack),
                    .actors = TARGET);
    const json_t *foreseen = call(g, "preview", "{'actor':1,'bullet':'round'}");
    call(g, "spawn", "{'actor':1,'bullet':'round'}");
    tick(g, 1, "");
    EXPECT(events(g, "'type':'hit'"), cases[_i].hits);
    ck_assert_str_eq(json_text(pick(foreseen, "events")), json_text(g->log));
}
END_TEST

START_TEST(a_mine_harms_the_man_who_steps_on_it)
{
    game *g =
        ARMED(.bullet = "'speed':0,'radius':0.1,'attack':{'splash':{'damage':200,'radius':5}}",
              .actors = "{'id':2,'position':[12,0,0],'velocity':[-2,0,0],'health':500}");
    call(g, "spawn", "{'bullet':'round','origin':[10,0,0.2]}");
    run_until(g, 2, pacings[_i].rate);
    EXPECT_NEAR(events(g, "'type':'hit'"), 0.01, "[{'victim':2,'damage':196}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, boards_cost_their_thickness_however_close_and_whatever_the_round, 0,
                        3);
    tcase_add_loop_test(tests, a_wide_blade_needs_a_clear_line_unless_it_passes_walls, 0,
                        7 * FORM_COUNT);
    tcase_add_loop_test(tests, a_blast_reaches_whoever_shows_a_fair_part, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, no_blast_leaks_through_a_wall_even_to_one_who_leans_into_it, 0,
                        FRAME_COUNT);
    tcase_add_loop_test(tests, no_blast_leaks_through_a_floor_or_a_ceiling, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, splash_pushes_through_the_centre, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, whom_a_bullet_ends_on_takes_the_greater_of_direct_and_splash, 0, 6);
    tcase_add_loop_test(tests, a_mine_harms_the_man_who_steps_on_it, 0, 3);
}
