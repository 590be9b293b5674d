#include "clients/cli/mcp/mcp_arsenal.h"

#include <string.h>

#include "service/base/buffer.h"
#include "service/base/did_you_mean.h"

enum { MAX_WARNED_MODES = 16 };

json_t *mcp_arsenal_names_schema(void)
{
    return json_pack("{ss s{ss} ss}", "type", "array", "items", "type", "string", "description",
                     "Only the definitions of these names, of any kind. By default all.");
}

static json_t *refuse_unknown(json_t *arsenal, const char *wanted)
{
    did_you_mean search = {.typed = wanted};
    const char *kind, *name;
    json_t *definitions, *definition;
    json_object_foreach (arsenal, kind, definitions) {
        if (json_object_get(definitions, wanted))
            return NULL;
        json_object_foreach (definitions, name, definition)
            did_you_mean_offer(&search, name);
    }
    return json_sprintf("/" MCP_ARSENAL_NAMES ": nothing is called `%s`; the nearest is `%s`",
                        wanted, search.word ? search.word : "");
}

static bool is_named(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0)
            return true;
    return false;
}

json_t *mcp_arsenal_narrow(json_t *arsenal, const json_t *names)
{
    for (size_t i = 0; i == 0 || i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        json_t *refusal = name ? refuse_unknown(arsenal, name)
                               : json_string("/" MCP_ARSENAL_NAMES
                                             ": give a list such as [\"ak47\"], or leave it out");
        if (refusal)
            return refusal;
    }
    const char *kind, *name;
    json_t *definitions, *definition;
    void *next;
    json_object_foreach (arsenal, kind, definitions) {
        json_object_foreach_safe (definitions, next, name, definition) {
            if (!is_named(names, name))
                json_object_del(definitions, name);
        }
    }
    return NULL;
}

json_t *mcp_arsenal_warning(json_t *arsenal)
{
    buffer list = {0};
    size_t count = 0;
    const char *name;
    json_t *weapon;
    json_object_foreach (json_object_get(arsenal, "weapons"), name, weapon) {
        const json_t *modes = json_object_get(weapon, "modes");
        for (size_t i = 0; i < json_array_size(modes); i++)
            if (!json_is_string(json_object_get(json_array_get(modes, i), "bullet")) &&
                ++count <= MAX_WARNED_MODES)
                buffer_format(&list, "%s`%s` mode %zu", count > 1 ? ", " : "", name, i);
    }
    json_t *text = NULL;
    if (count > 0)
        text =
            json_sprintf("Warning: these now have no `bullet`, so their shots hit nothing: "
                         "%.*s%s. `modes` replaces the whole list, and a mode keeps none of its "
                         "earlier fields. Unless that was meant, send each mode again in full.",
                         (int)list.size, list.bytes, count > MAX_WARNED_MODES ? " and more" : "");
    buffer_release(&list);
    return text;
}
