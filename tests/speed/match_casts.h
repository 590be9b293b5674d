/* A tick of the full match as a physics engine sees it: capsules to move, a ray for each lane and
 * each rifle shot, and a sphere cast for each projectile. */
#pragma once
#include "tests/speed/match.h"
#include "tests/speed/rival.h"

enum { MATCH_MOST_CASTS = 2 * CROWD_FULL + MATCH_PROJECTILES };

typedef struct {
    peer_vector feet[CROWD_FULL];
    peer_cast casts[MATCH_MOST_CASTS]; /* The lanes come first. */
    size_t count;
    msg_verdict verdicts[CROWD_FULL];
    int32_t fates[MATCH_MOST_CASTS]; /* What our shots and projectiles met. */
} match_casts;

typedef struct {
    agreement lanes, contacts;
} match_agreement;

/* From the bullets that were `flying` before tick `number`, and its reply. Requires that the tick
 * had MATCH_PROJECTILES. */
void match_casts_record(match_casts *m, const crowd *c, int number, msg_live_bullet_list flying,
                        const msg_tick_reply *reply);

/* Returns the time that the peer took over them. It moves capsules, or else its bodies to `places`.
 */
double match_casts_run(const match_casts *m, const rival *r, const peer_place *places,
                       match_agreement *tally);
