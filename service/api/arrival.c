#include "service/api/arrival.h"

static bool check_hosting(exchange *x, msg_hosting *hosting)
{
    const double longest = x->host->settings.limits.world.max_tick_seconds;
    if (!hosted_check_hosting(hosting, &x->err))
        return false;
    return hosting->clock != CLOCK_MODE_REALTIME || 1 / hosting->tick_rate <= longest ||
           problem_fail(&x->err, PROBLEM_INVALID, PATH_KEY(NULL, "tick_rate"),
                        "its ticks would be longer than max_tick_seconds, %.15g", longest);
}

bool arrival_stage(exchange *x, hosted_parts parts, const char *name, const char *cause)
{
    if (!parts.sim || !check_hosting(x, &parts.hosting)) {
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
