#include "tests/speed/match_json.h"

static void write_vector(buffer *json, const char *name, dvec3 v)
{
    buffer_format(json, ",\"%s\":[%.17g,%.17g,%.17g]", name, v.x, v.y, v.z);
}

static void write_command(buffer *json, const msg_command *c)
{
    buffer_format(json, "{\"actor\":%d,\"do\":\"%s\"", (int)c->actor, msg_action_names[c->action]);
    if (c->action == ACTION_SPAWN) {
        buffer_format(json, ",\"bullet\":\"%s\",\"at\":%.17g", c->bullet, c->at);
        write_vector(json, "origin", c->origin);
        write_vector(json, "aim", c->aim);
    }
    buffer_text(json, "}");
}

void match_json_write(buffer *json, const msg_tick *tick)
{
    buffer_format(json, "{\"time\":%.17g,\"actors\":[", tick->time);
    for (size_t i = 0; i < tick->actors.count; i++) {
        const msg_actor *a = &tick->actors.items[i];
        buffer_format(json, "%s{\"id\":%d", i ? "," : "", (int)a->id);
        write_vector(json, "position", a->position);
        write_vector(json, "aim", a->aim);
        buffer_text(json, "}");
    }
    buffer_text(json, "],\"commands\":[");
    for (size_t i = 0; i < tick->commands.count; i++) {
        buffer_text(json, i ? "," : "");
        write_command(json, &tick->commands.items[i]);
    }
    buffer_text(json, "],\"lanes\":[");
    for (size_t i = 0; i < tick->lanes.count; i++)
        buffer_format(json, "%s{\"shooter\":%d,\"target\":%d}", i ? "," : "",
                      (int)tick->lanes.items[i].shooter, (int)tick->lanes.items[i].target);
    buffer_text(json, "]}");
}
