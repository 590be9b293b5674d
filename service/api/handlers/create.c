#include "service/api/handlers/create.h"

#include "service/sim/world_save.h"

static bool check_hosting(exchange *x, msg_hosting *hosting)
{
    const double longest = x->host->settings.limits.world.max_tick_seconds;
    if (!hosted_check_hosting(hosting, &x->err))
        return false;
    return hosting->clock != CLOCK_MODE_REALTIME || 1 / hosting->tick_rate <= longest ||
           problem_fail(&x->err, PROBLEM_INVALID, PATH_KEY(NULL, "tick_rate"),
                        "its ticks would be longer than max_tick_seconds, %.15g", longest);
}

static bool check_frame(exchange *x, const hosted_parts *parts)
{
    const msg_frame own = world_frame(parts->sim);
    if (!parts->stage || levels_frame(parts->stage) == own)
        return true;
    const char *name = msg_frame_names[own], *other = msg_frame_names[levels_frame(parts->stage)];
    return problem_fail(&x->err, PROBLEM_INVALID, NULL,
                        "the world's frame is \"%s\", but level \"%s\" is in \"%s\"; upload the "
                        "level with ?frame=%s, adding ?from= if the file is in another, and create "
                        "the world on that, or create it with the frame \"%s\"",
                        name, parts->level_name, other, name, other);
}

bool create_stage_world(exchange *x, hosted_parts parts, const char *name, const char *cause)
{
    if (!parts.sim || !check_frame(x, &parts) || !check_hosting(x, &parts.hosting)) {
        world_destroy(parts.sim);
        levels_unpin(parts.stage);
        return false;
    }
    hosted_world *w = hosted_create(x->host, &parts, &x->err);
    x->staged.arriving = w;
    x->staged.cause = cause;
    if (!w || !catalog_prepare_world(x->host, &x->staged, name, &x->err))
        return false;
    *(msg_world_summary *)x->reply = hosted_summary(w);
    return true;
}
