#include "tests/sim/carnival.h"

#include "service/base/maths.h"

const char carnival_mesh[] = "usemtl plywood\n"
                             "v -0.3 -3 0\nv -0.3 3 0\nv -0.3 3 3\nv -0.3 -3 3\nf 1 2 3 4\n"
                             "v 0.3 -3 0\nv 0.3 3 0\nv 0.3 3 3\nv 0.3 -3 3\nf 5 6 7 8\n";

static const char definitions[] =
    "{'bodies':{'puppet':{'shapes':[{'zone':'head','bone':1,'sphere':{'radius':0.3}},"
    "{'bone':0,'box':{'half_size':[0.3,0.4,0.6],'rotation':[0,0,0.2,1]},'damage_scale':0.5}]}},"
    "'materials':{'sky':{'swallows':true}},"
    "'weapons':{'launcher':{'muzzle':[0.3,0.1,0],'magazine':9,'reserve':90,'reload_time':0.4,"
    "'modes':[{'bullet':'volley','interval':0.6},{'bullet':'drill','interval':0.4},"
    "{'bullet':'putty','interval':0.3,'exclusive':false}]},"
    "'pump':{'magazine':2,'reload_rounds':1,'reload_time':0.3,'modes':[{'bullet':'beam'},"
    "{'bullet':'bolt','trigger':'charged','charge':{'ammo_cost':2}},{'bullet':'ball'}]},"
    "'blaster':{'magazine':1,'regen':{'rate':2,'lockout':true},'modes':[{'bullet':'puff'},"
    "{'bullet':'rifle','spread':{'base':1},'recoil':{'pattern':[[0,1],[1,0]],'recovery':3}},"
    "{'bullet':'sticky'}]}},"
    "'bullets':{'volley':{'speed':25,'count':3,'launch':{'interval':0.1},"
    "'attack':{'damage':4,'impulse':3}},"
    "'drill':{'speed':6,'acceleration':4,'radius':0.05,'penetrate':{'power':90,'actors':1},'attack'"
    ":{'damage':5}},"
    "'putty':{'speed':7,'gravity_scale':1,'radius':0.05,'bounce':{'restitution':0.2},"
    "'attack':{'splash':{'damage':9,'radius':2}}},"
    "'boom':{'speed':0,'lifetime':0,'attack':{'type':'fire','splash':{'damage':20,'radius':3}}},"
    "'ball':{'speed':4,'drag':0.2,'radius':0.7,'attack':{'damage':3},"
    "'shootable':{'health':8,'bullet':'boom'}},"
    "'beam':{'hitscan':true,'radius':0.2,'attack':{'damage':6,'armor_absorb':0.1,"
    "'falloff':{'points':[[0,1.5],[20,0.5]]}}},"
    "'puff':{'speed':5,'lifetime':0.6,'radius':2,'map_radius':0,'attack':{'reflect':true}},"
    "'sticky':{'speed':15,'lifetime':2,'radius':0.1,'stick':['map','actors'],"
    "'shootable':{'by':['fire']},'attack':{'splash':{'damage':12,'radius':2}}},"
    "'bolt':{'speed':30,'affects':['enemy'],'attack':{'damage':2,'effects':[{'name':'hex',"
    "'duration':2,'max_stacks':3,'damage_taken':1.2,'speed_scale':0.8},{'name':'mend','heal':1,"
    "'duration':1}]},'chain':{'bullet':'bolt','when':'hit_actor','seek':9,'repeat':2}},"
    "'blade':{'speed':18,'prestep':0.05,'lifetime':2,'hits_owner_after':0.2,"
    "'bounce':{'count':4,'restitution':0.9,'actors':true},'attack':{'damage':2}},"
    "'guided':{'speed':9,'lifetime':1.5,'homing':{'turn_rate':120,'toward':'aim'},"
    "'attack':{'damage':4}},"
    "'rifle':{'speed':400,'gravity_scale':1,'ballistics':{'coefficient':0.3},"
    "'attack':{'damage':7}},"
    "'smoke':{'speed':0,'radius':1.5,'lifetime':0.5,'affects':[],'blocks_sight':true}}}";

const char *const carnival_bullets[CARNIVAL_BULLETS] = {
    "volley", "drill", "putty", "ball",   "ball",  "beam", "puff",
    "sticky", "bolt",  "blade", "guided", "rifle", "smoke"};

const char *const carnival_arsenal = definitions;

static const char *const weapons[] = {"launcher", "pump", "blaster"};

static int below(firefight *f, int bound)
{
    return (int)(rng_next(&f->random) % (uint64_t)bound);
}

static const char *finish(firefight *f)
{
    buffer_append(&f->text, "", 1);
    return f->text.bytes;
}

const char *carnival_begin(firefight *f, uint64_t seed)
{
    *f = (firefight){.random = {seed}};
    buffer_format(
        &f->text,
        "{'seed':%d,'time':5,'arsenal':%s,'obstacles':["
        "{'id':1,'center':[-6,-6,0.2],'half_size':[3,3,0.2]},"
        "{'id':2,'mesh':'wall','mesh_digest':'1','center':[4,0,0]},"
        "{'id':3,'center':[0,8,0],'material':'plywood','shapes':[{'sphere':{'radius':1}},"
        "{'box':{'center':[0,0,1.5],'half_size':[0.2,2,1]}}]},"
        "{'id':4,'min':[-12,8,1.4],'max':[-8,12,1.6]},"
        "{'id':5,'min':[0,-9,0],'max':[0,-2,3],'team':1,'health':200},"
        "{'id':6,'min':[15,-22,0],'max':[15,22,9],'material':'sky'}],'actors':["
        "{'id':1,'team':1,'driven':true,'position':[-6,-6,0.5],'rewind':0.1,'health':900,"
        "'weapons':['launcher']},"
        "{'id':2,'team':2,'driven':true,'position':[-10,10,0],'body':'human_crouched','name':'Bo'}",
        below(f, 1000), definitions);
    for (int id = 3; id <= CARNIVAL_ACTORS; id++)
        buffer_format(&f->text,
                      ",{'id':%d,'team':%d,'health':300,'position':[%d,%d,0],'rewind':0.%02d,"
                      "'weapons':['%s'],'body':'%s','bones':[{},{}],'armor':30,"
                      "'armor_zones':['torso'],'resist':{'fire':0.5},'spread_scale':0.5,"
                      "'shield':{'max':9,'delay':0.5,'rate':6}}",
                      id, id % 2 + 1, id % 2 ? -2 : 9, 2 * id - 11, id % 3 * 8, weapons[id / 2 % 3],
                      id < 6 ? "puppet" : "human");
    buffer_text(&f->text, "]}");
    return finish(f);
}

/* A lift, a sliding mesh that now and then goes, and a turnstile. */
static void put_obstacles(firefight *f, sin_cos turn)
{
    buffer_format(
        &f->text,
        "'obstacles':[{'id':1,'center':[%.3f,-6,%.3f]},{'id':3,'rotation':[0,0,%.3f,%.3f]}",
        turn.sin - 6, 1.2 - turn.cos, turn.sin, turn.cos);
    for (int i = 0; i < 3 && f->calls % 25 == 1; i++)
        buffer_format(&f->text,
                      ",{'id':%d,'center':[6.5,%d,0.8],'half_size':[0.4,0.4,0.8],'health':8,"
                      "'on_break':'boom'}",
                      10 + i, 2 * i - 2);
    if (f->calls % 60 == 59)
        buffer_text(&f->text, "],'remove_obstacles':[2");
    else
        buffer_format(&f->text, ",{'id':2,'mesh':'wall','mesh_digest':'1','center':[%.3f,0,0]}",
                      4 + turn.sin);
    buffer_text(&f->text, "],");
}

static void put_actors(firefight *f, sin_cos turn)
{
    static const char *const changes[] = {
        "'respawn':true",         "'respawn':true", "'weapons':['pistol']",
        "'weapons':['launcher']", "'mount':3",      "'weapons':['launcher']",
        "'unset':['mount']"};
    buffer_format(&f->text, "'actors':[{'id':2,'body':'%s'}",
                  f->calls % 20 < 10 ? "human" : "human_crouched");
    for (int id = 3; id <= CARNIVAL_ACTORS; id++) {
        const int change = below(f, 120);
        buffer_format(&f->text,
                      ",{'id':%d,'position':[%d,%.3f,0],'aim':[%d,%.3f,0],'bones':[{'position':"
                      "[0,0,0.7],'rotation':[0,0,%.3f,1]},{'position':[0,%.3f,1.6]}]",
                      id, id % 2 ? -2 : 9, 2 * id - 11 + turn.sin, id % 2 ? 1 : -1, turn.cos,
                      turn.sin, 0.2 * turn.cos);
        if (id > 3 && change < (int)(sizeof changes / sizeof changes[0]))
            buffer_format(&f->text, ",%s", changes[change]);
        buffer_text(&f->text, "}");
    }
    buffer_text(&f->text, "],");
}

static void put_command(firefight *f, int at_ms)
{
    const int id = 1 + below(f, CARNIVAL_ACTORS), other = 1 + below(f, CARNIVAL_ACTORS);
    const int action = below(f, 9), mode = below(f, 3);
    const char *bullet = carnival_bullets[below(f, CARNIVAL_BULLETS)];
    buffer_format(&f->text, "{'at':%de-3,", 5000 + at_ms);
    if (action == 0)
        buffer_format(&f->text, "'actor':1,'do':'move','direction':[%d,0,0],'run':true,'jump':%s}",
                      f->calls / 4 % 2 * 2 - 1, mode ? "false" : "true");
    else if (action == 1)
        buffer_format(&f->text, "'do':'spawn','bullet':'%s','origin':[%d,-6,3],'aim':[0,0,-1]}",
                      bullet, mode - 7);
    else if (action == 8)
        buffer_format(&f->text, "'actor':%d,'do':'detonate'}", id);
    else if (action < 5)
        buffer_format(&f->text, "'actor':%d,'do':'spawn','bullet':'%s','target':%d}", id, bullet,
                      other);
    else
        buffer_format(&f->text, "'actor':%d,'do':'fire','mode':%d,'target':%d,'only_if_clear':%s}",
                      id, mode, other, action == 5 ? "true" : "false");
}

const char *carnival_next(firefight *f)
{
    const int from_ms = f->milliseconds, span_ms = 20 + below(f, 60);
    f->calls++;
    f->milliseconds += span_ms;
    f->text.size = 0;
    const sin_cos turn = maths_sin_cos(f->milliseconds * 0.001);
    buffer_format(&f->text, "{'time':%de-3,", 5000 + f->milliseconds);
    put_obstacles(f, turn);
    put_actors(f, turn);
    buffer_text(&f->text, "'commands':[");
    put_command(f, from_ms + span_ms / 3);
    buffer_text(&f->text, ",");
    put_command(f, from_ms + span_ms / 2);
    buffer_text(&f->text, "]}");
    return finish(f);
}
