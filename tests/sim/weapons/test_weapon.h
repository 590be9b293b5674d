/* Shorthand for the tests of weapons, in which actor 1 does the shooting. */
#pragma once
#include "tests/sim/game.h"

#define TARGET "{'id':2,'team':2,'position':[10,0,0],'health':10000}"
#define OTHER_GUN "'other':{'modes':[{'bullet':'round'}]}"
#define BOTH_GUNS "'weapons':['gun','other']"

/* Ticks to `time`, where actor 1 does `action` with these further members. Returns the result. */
static inline json_t *act_with(game *g, double time, const char *action, const char *members)
{
    const char *command = text("{'actor':1,'do':'%s'%s%s}", action, *members ? "," : "", members);
    return pick(tick(g, time, command), "commands.0");
}

static inline json_t *act(game *g, double time, const char *action)
{
    return act_with(g, time, action, "");
}

static inline json_t *switch_to(game *g, double time, const char *weapon)
{
    return act_with(g, time, "switch", text("'weapon':'%s'", weapon));
}

/* Ticks to `time`, where actor 1 takes on these members. */
static inline void change(game *g, double time, const char *members)
{
    EXPECT(call(g, "tick", "{'time':%.17g,'actors':[{'id':1,%s}]}", time, members),
           "{'rejected':[]}");
}

/* One field of every logged event of a type. */
static inline json_t *all(game *g, const char *type, const char *field)
{
    return each(events(g, "'type':'%s'", type), field);
}

/* The times of all shots, once the world has run on to `time`. */
static inline json_t *shots_by(game *g, double time)
{
    tick(g, time, "");
    return all(g, "shot", "time");
}

static inline json_t *status(game *g)
{
    return pick(actor_of(g, 1), "weapon_status");
}

#define ACCEPTED(result) EXPECT(result, "{'accepted':true,'reason':null}")
#define REFUSED(result, reason) EXPECT(result, "{'accepted':false,'reason':'" reason "'}")
