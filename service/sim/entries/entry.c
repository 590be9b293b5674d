#include "service/sim/entries/entry.h"

#include "service/sim/defs/definition.h"

bool entry_keep_name(scene *s, const char **text, entry_fault *fault)
{
    fault->reason = REASON_OVER_LIMIT;
    return definition_keep_name(&s->names, &s->limits, text, fault->at, &fault->problem);
}

bool entry_keep_zones(scene *s, msg_shape_list *shapes, entry_fault *fault)
{
    for (size_t i = 0; i < shapes->count; i++)
        if (!entry_keep_name(s, &shapes->items[i].zone, fault))
            return false;
    return true;
}

bool entry_lacks_memory(entry_fault *fault)
{
    fault->reason = REASON_OVER_LIMIT;
    return problem_no_memory(&fault->problem);
}
