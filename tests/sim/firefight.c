#include "tests/sim/firefight.h"

#include "service/base/maths.h"

enum { ACTORS = 14 };

/* A walled yard with a ramp, a plywood slab, a metal sheet and a fence. */
const char firefight_level[] =
    "v -22 -22 0\nv 22 -22 0\nv 22 22 0\nv -22 22 0\nv -22 -22 9\nv 22 -22 9\nv 22 22 9\nv -22 22 "
    "9\n"
    "f 1 2 3 4\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
    "v 14 -6 0\nv 14 6 0\nv 22 6 3.3\nv 22 -6 3.3\nf -4 -3 -2 -1\n"
    "usemtl plywood\nv 1 2 0\nv 1.3 7 0\nv 1.3 7 3\nv 1 2 3\nf -4 -3 -2 -1\n"
    "v 1.1 2 0\nv 1.4 7 0\nv 1.4 7 3\nv 1.1 2 3\nf -4 -3 -2 -1\n"
    "usemtl sheet_metal\nv -3 -8 0\nv -2 -3 0\nv -2 -3 2.5\nv -3 -8 2.5\nf -4 -3 -2 -1\n"
    "usemtl chain_link\nv -9 1 0\nv -4 1 0\nv -4 1 3\nv -9 1 3\nf -4 -3 -2 -1\n";

static const struct {
    const char *name;
    int modes;
} weapons[] = {
    {"ak47", 1},        {"pistol", 1},          {"smg", 1},     {"burst_rifle", 2},
    {"shotgun", 2},     {"minigun", 1},         {"railgun", 1}, {"beam_gun", 1},
    {"flak_cannon", 2}, {"rocket_launcher", 2}, {"longbow", 1}, {"grenade_launcher", 1},
    {"spell_staff", 4}, {"oddity", 3},
};
enum { WEAPONS = sizeof weapons / sizeof weapons[0] };

/* What the standard arsenal leaves out. */
static const char own_arsenal[] =
    "{'weapons':{'oddity':{'modes':[{'bullet':'skewer','interval':0.7},"
    "{'bullet':'ricochet','trigger':'burst','windup':0.1,'interval':0.9},{'interval':0.5}]}},"
    "'bullets':{'skewer':{'speed':14,'radius':0.2,'count':3,'shared_hit_list':true,'drag':0.2,"
    "'launch':{'pitch_step':2},'penetrate':{'actors':2,'power':3,'damage_scale':0.5},"
    "'attack':{'damage':8},'chain':{'bullet':'spark','each_hit':true,'pose':'hit_owner_forward'},"
    "'emitter':{'bullet':'spark','interval':0.6,'from':'shooter','radius':1}},"
    "'ricochet':{'hitscan':true,'range':90,'bounce':{'count':3},'attack':{'damage':6},"
    "'chain':{'bullet':'ghost','when':'no_actor_hit','pose':'source'}},"
    "'ghost':{'speed':30,'lifetime':0.8,'penetrate':{'map':true},'attack':{'damage':3},"
    "'chain':{'bullet':'spark','when':'expiry'}},"
    "'spark':{'speed':9,'lifetime':0.4,'gravity_scale':0.5,'attack':{'damage':1},"
    "'chain':{'bullet':'ember','when':'hit_actor','pose':'reflect'}},"
    "'ember':{'speed':3,'lifetime':0.2}},"
    "'bodies':{'puppet':{'shapes':[{'zone':'head','bone':0,'sphere':{'center':[0,0,0],'radius':0.2}"
    "},"
    "{'bone':1,'box':{'center':[0,0,0],'half_size':[0.2,0.3,0.7],'rotation':[0.1,0,0,1]}},"
    "{'bone':1,'capsule':{'a':[0,-0.8,0.4],'b':[0,0.8,0.4],'radius':0.1}}]}}}";

enum { PUPPET = 10 }; /* The actor who has bones. */

static int below(firefight *f, int bound)
{
    return (int)(rng_next(&f->random) % (uint64_t)bound);
}

static const char *finish(firefight *f)
{
    buffer_append(&f->text, "", 1);
    return f->text.bytes;
}

static void put_weapons(firefight *f, int id, int shift)
{
    buffer_format(&f->text, "'weapons':['%s','%s']", weapons[(id + shift) % WEAPONS].name,
                  weapons[(id + 5) % WEAPONS].name);
}

static void put_actor(firefight *f, int id)
{
    buffer_format(&f->text, "{'id':%d,'team':%d,'armor':%d,'health':400,'rewind':0.%02d,'ai':%s,",
                  id, id % 3, id % 2 * 50, id % 4 * 7, id % 5 ? "false" : "true");
    buffer_format(&f->text, "'position':[%d,%d,0],'body':'%s',", id * 2 - 15, id * 7 % 13 - 6,
                  id == PUPPET  ? "puppet"
                  : id % 4 == 0 ? "human_hitboxes"
                  : id % 7 == 0 ? "human_crouched"
                                : "human");
    put_weapons(f, id, 0);
    buffer_text(&f->text,
                id == PUPPET ? ",'bones':[{'position':[0,0,1.6]},{'position':[0,0,0.7]}]" : "");
    buffer_text(&f->text, id == 9 ? ",'mount':12,'muzzle_local':[0.4,0.2,-0.1]}" : "}");
}

const char *firefight_begin(firefight *f, uint64_t seed)
{
    *f = (firefight){.random = {seed}};
    buffer_format(&f->text,
                  "{'seed':%d,'rules':{'friendly_fire':0.5,'allies':[[0,2]]},'arsenal':%s,"
                  "'obstacles':[{'id':1,'min':[5,-4,0],'max':[5.2,0,2],'material':'plywood'}],"
                  "'actors':[",
                  below(f, 1000), own_arsenal);
    for (int id = 1; id <= ACTORS; id++) {
        buffer_text(&f->text, id > 1 ? "," : "");
        put_actor(f, id);
    }
    buffer_text(&f->text, "]}");
    return finish(f);
}

static void put_change(firefight *f, int id)
{
    static const char *const changes[] = {
        "'respawn':true",
        "'respawn':true,'protected':true",
        "'teleport':true",
        "'firing_disabled':true",
        "'firing_disabled':false",
        "'firing_disabled':false",
        "'emoting':true",
        "'emoting':false",
        "'emoting':false",
        "'feigning_death':true",
        "'fire_rate_scale':1.5",
        "'damage_scale':0.75",
        "'muzzle':[0.1,0.2,1.4]",
        "'rotation':[0.1,0.2,0.3,0.9]",
        "'unset':['rotation','muzzle']",
        "'respawn':true",
        "'lane':{'allow_grazing':true}",
        "'alive':false",
        "'weapons':['minigun'],'inventory':{'minigun':{'ammo':0}}",
    };
    const int pick = below(f, 500);
    if (pick < (int)(sizeof changes / sizeof changes[0])) {
        buffer_format(&f->text, ",%s", changes[pick]);
    } else if (pick < 24) {
        buffer_text(&f->text, ",");
        put_weapons(f, id, 6 + below(f, 7));
    }
}

/* Most walk in circles by position; every third is steered by velocity, and one is posed. */
static void put_pose(firefight *f, int id)
{
    const sin_cos turn = maths_sin_cos(f->milliseconds * 0.0004 * (1 + id % 3) + id);
    buffer_format(&f->text, "%s{'id':%d,'aim':[%.3f,%.3f,-0.05]", id > 1 ? "," : "", id, -turn.cos,
                  -turn.sin);
    if (id % 3)
        buffer_format(&f->text, ",'position':[%.3f,%.3f,0]", (3 + id) * 0.7 * turn.cos,
                      (3 + id) * 0.7 * turn.sin);
    else if (f->calls % 16 == 0)
        buffer_format(&f->text, ",'velocity':[%.3f,%.3f,0]", -3 * turn.sin, 3 * turn.cos);
    if (id == 5)
        buffer_format(&f->text,
                      ",'shapes':[{'zone':'head','sphere':{'center':[0,%.3f,1.6],'radius':0.3}},"
                      "{'box':{'center':[0,0,0.7],'half_size':[0.3,0.4,0.7]}}]",
                      0.3 * turn.sin);
    if (id == PUPPET)
        buffer_format(&f->text,
                      ",'bones':[{'position':[%.3f,0,1.5]},{'position':[0,0,0.7],'rotation':[%.3f,"
                      "0,%.3f,1]}]",
                      0.4 * turn.sin, 0.3 * turn.cos, 2 * turn.sin);
    put_change(f, id);
    buffer_text(&f->text, "}");
}

static void put_command(firefight *f, int from_ms)
{
    static const char *const actions[] = {"press",   "press",   "fire",    "fire",   "fire",
                                          "release", "release", "release", "reload", "switch",
                                          "give",    "damage",  "spawn"};
    const int id = 1 + below(f, ACTORS), other = 1 + below(f, ACTORS);
    const int action = below(f, sizeof actions / sizeof actions[0]);
    const int mode = below(f, weapons[id % WEAPONS].modes);
    const int weapon = (id + 5 * below(f, 2)) % WEAPONS;
    const int at = from_ms + below(f, 60);
    buffer_format(&f->text,
                  "{'actor':%d,'do':'%s','mode':%d,'at':%d.%03d3,'weapon':'%s','ammo':9,'amount':7,"
                  "'bullet':'%s','prediction':%d",
                  id, actions[action], mode, at / 1000, at % 1000, weapons[weapon].name,
                  other % 2 ? "launcher_grenade" : "poison_cloud", f->calls);
    const int aim = below(f, 8);
    if (aim < 4)
        buffer_format(&f->text, ",'target':%d,'only_if_clear':%s%s", other,
                      aim % 2 ? "true" : "false", aim == 2 ? ",'zone':'head'" : "");
    else if (aim == 4)
        buffer_format(&f->text, ",'point':[%d,3,0],'arc':'high'", other - 7);
    else if (aim == 5)
        buffer_format(&f->text, ",'aim':[%d,-4,-0.3],'lock':%d,'rewind':0.3", other - 7, other);
    buffer_text(&f->text, "}");
}

/* A lift, a revolving door, and a crate that jumps about and comes and goes. */
static void put_obstacles(firefight *f)
{
    const sin_cos turn = maths_sin_cos(f->milliseconds * 0.0007);
    buffer_format(&f->text,
                  "],'obstacles':[{'id':3,'center':[-4,5,%.3f],'half_size':[3,3,0.2]},"
                  "{'id':4,'center':[6,3,0],'rotation':[0,0,%.4f,%.4f],'material':'plywood',"
                  "'shapes':[{'box':{'center':[0,0,1.2],'half_size':[2.5,0.03,1.2]}},"
                  "{'capsule':{'a':[0,0,0],'b':[0,0,3],'radius':0.3}}]}",
                  0.5 * turn.sin, turn.sin, turn.cos);
    if (f->calls % 9 == 0)
        buffer_format(&f->text,
                      ",{'id':2,'center':[%d,-2,0.5],'half_size':[2,3,0.5],'rotation':[0,0,0.3,1]}",
                      below(f, 9) - 8);
    else if (f->calls % 40 == 5)
        buffer_text(&f->text, "],'remove_obstacles':[2");
}

static void put_tick(firefight *f)
{
    const int from_ms = f->milliseconds;
    const bool resyncs = f->calls == 700;
    f->milliseconds += resyncs ? 3000 : below(f, 10) ? 10 + below(f, 80) : 0;
    buffer_format(&f->text, "{'time':%d.%03d,'resync':%s,'actors':[", f->milliseconds / 1000,
                  f->milliseconds % 1000, resyncs ? "true" : "false");
    for (int id = 1; id <= ACTORS; id++)
        put_pose(f, id);
    if (f->calls % 170 == 0) {
        const int id = 1 + below(f, ACTORS);
        buffer_text(&f->text, ",");
        put_actor(f, id);
        buffer_format(&f->text, "],'remove_actors':[%d", id);
    }
    buffer_text(&f->text, "],'commands':[");
    for (int left = below(f, 5); left > 0; left--) {
        put_command(f, from_ms);
        buffer_text(&f->text, left > 1 ? "," : "");
    }
    put_obstacles(f);
    const int shooter = 1 + below(f, ACTORS), target = 1 + below(f, ACTORS);
    buffer_format(
        &f->text,
        "],'lanes':[{'shooter':%d,'target':%d},{'shooter':%d,'target':%d,'flight':true}]}", shooter,
        target, target, shooter);
}

const char *firefight_next(firefight *f, bool *is_update)
{
    f->text.size = 0;
    *is_update = ++f->calls % 97 == 0;
    if (*is_update)
        buffer_format(
            &f->text,
            "{'rules':{'gravity':%d},'arsenal':{'bullets':{'ak47_round':{'attack':{'damage':%d}},"
            "'skewer':{'speed':%d}},'weapons':{'pistol':{'reload_time':1.%d}}}}",
            8 + f->calls % 3, 20 + f->calls % 7, 10 + f->calls % 11, f->calls % 10);
    else
        put_tick(f);
    return finish(f);
}

void firefight_end(firefight *f)
{
    buffer_release(&f->text);
}
