/* What the tests of driven actors share. With the defaults, one who stands reaches 3 m/s in 0.075 s
 * and so is 0.1125 m behind one who had that speed all along. For 6 m/s it is 0.45 m. */
#pragma once
#include "tests/sim/game.h"

#define MOVE(members) "{'actor':1,'do':'move'," members "}"
#define EAST "'direction':[1,0,0]"

/* A world with FLOOR and these obstacles, in which actor 1 is driven. Either may be "". */
static inline game *driven_among(const char *members, const char *obstacles)
{
    return game_create("{'actors':[{'id':1,'driven':true%s%s}],'obstacles':[" FLOOR "%s%s]}",
                       *members ? "," : "", members, *obstacles ? "," : "", obstacles);
}

/* Gives a command now. */
static inline void order(game *g, const char *command)
{
    EXPECT(call(g, "tick", "{'commands':[%s]}", command), "{'commands':[{'accepted':true}]}");
}

/* The first driven actor's pose after a tick to `time`. */
static inline json_t *pose_at(game *g, double time)
{
    return pick(tick(g, time, ""), "poses.0");
}
