#include <strings.h>

#include "clients/cli/commands/command.h"
#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "service/base/field.h"
#include "service/base/message.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/geom/frame.h"
#include "service/persist/arsenal_file.h"

static status find_frame(const char *name, const frame **found)
{
    buffer known = {0};
    for (msg_frame id = 0; id < FRAME_COUNT; id++) {
        if (strcasecmp(msg_frame_names[id], name) == 0)
            *found = frame_of(id);
        buffer_format(&known, "%s%s", id > 0 ? "|" : "", msg_frame_names[id]);
    }
    if (!*found)
        output_error("--frame takes %.*s, not \"%s\"", (int)known.size, known.bytes, name);
    buffer_release(&known);
    return *found ? STATUS_OK : STATUS_USAGE;
}

/* As `downranged --arsenal` loads it: for every frame. */
static bool loads_in_daemon(const buffer *text, const msg_sim_limits *limits, problem *err)
{
    base_arsenal *shared = arsenal_file_load(text->bytes, text->size, limits, err);
    const bool ok = shared != NULL;
    base_arsenal_destroy(shared);
    return ok;
}

static bool loads_in_world(const msg_arsenal *own, const frame *in, const msg_sim_limits *limits,
                           problem *err)
{
    base_arsenal *standard = arsenal_file_load(NULL, 0, limits, err);
    if (!standard)
        return false;
    const bool ok = base_arsenal_accepts(standard, own, in->id, limits, err);
    base_arsenal_destroy(standard);
    return ok;
}

/* An arsenal's first fields are its maps of definitions, one for each kind. */
static bool is_a_kind(size_t field)
{
    return msg_arsenal_type.fields[field].type->kind == VALUE_MAP;
}

static void write_member(buffer *line, const char *name, const char *text)
{
    buffer_format(line, ",\"%s\":", name);
    json_write_string(line, text);
}

static void write_names(buffer *line, const msg_arsenal *own, size_t kind, bool as_json)
{
    const message_field *field = &msg_arsenal_type.fields[kind];
    const value_list map = field_list(field_value(field, own));
    if (as_json)
        buffer_format(line, ",\"%s\":[", field->name);
    else
        buffer_format(line, "  %-10s %s", field->name, map.count ? "" : "none");
    for (size_t i = 0; i < map.count; i++) {
        buffer_text(line, i == 0 ? "" : as_json ? "," : ", ");
        (as_json ? json_write_string : buffer_text)(line, *field_key(field->type, map, i));
    }
    buffer_text(line, as_json ? "]" : "");
}

/* `err` is NULL if the file is good. */
static void report_json(buffer *line, const char *path, const msg_arsenal *own, const problem *err)
{
    buffer_format(line, "{\"valid\":%s", err ? "false" : "true");
    write_member(line, "file", path);
    for (size_t kind = 0; !err && is_a_kind(kind); kind++)
        write_names(line, own, kind, true);
    if (err) {
        write_member(line, "code", problem_name(err->code));
        write_member(line, "detail", err->detail);
        if (err->pointer[0])
            write_member(line, "pointer", err->pointer);
    }
    buffer_text(line, "}");
    output_line(line);
}

static bool is_empty(const msg_arsenal *own)
{
    for (size_t kind = 0; is_a_kind(kind); kind++)
        if (field_list(field_value(&msg_arsenal_type.fields[kind], own)).count > 0)
            return false;
    return true;
}

static status report(const invocation *in, const msg_arsenal *own, const problem *err)
{
    const char *path = in->operands[0];
    buffer line = {0};
    if (in->options[OPTION_JSON]) {
        report_json(&line, path, own, err);
    } else if (!err && is_empty(own)) {
        output_print("%s is a valid arsenal, but defines nothing.", path);
    } else if (!err) {
        output_print("%s is a valid arsenal.", path);
        for (size_t kind = 0; is_a_kind(kind); kind++) {
            write_names(&line, own, kind, false);
            output_line(&line);
        }
    }
    buffer_release(&line);
    return err ? output_failure(STATUS_PROBLEM, "%s: %s%s%s", path, err->pointer,
                                err->pointer[0] ? ": " : "", err->detail)
               : STATUS_OK;
}

static status check(const invocation *in)
{
    const frame *world_frame = NULL;
    if (in->options[OPTION_FRAME] &&
        find_frame(in->options[OPTION_FRAME], &world_frame) != STATUS_OK)
        return STATUS_USAGE;
    msg_limits limits = {0};
    message_fill_defaults(&msg_limits_type, &limits, 1);

    buffer text = {0};
    arena memory = {0};
    status result = files_read(in->operands[0], (size_t)limits.process.max_file_bytes, &text);
    if (result == STATUS_OK) {
        msg_arsenal own = {0};
        problem err = {0};
        const bool is_read =
            json_read(text.bytes, text.size, &msg_arsenal_type, &own, &memory, &err);
        const bool ok =
            is_read && (world_frame ? loads_in_world(&own, world_frame, &limits.world, &err)
                                    : loads_in_daemon(&text, &limits.world, &err));
        if (!is_read || (!ok && world_frame)) /* The daemon's loader adds the place itself. */
            json_place_add(&err, text.bytes, text.size);
        result = report(in, &own, ok ? NULL : &err);
    }
    arena_release(&memory);
    buffer_release(&text);
    return result;
}

const command command_arsenal_check = {
    .group = "arsenal",
    .name = "check",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Checks a file of definitions, without a daemon.",
    .notes = "It loads the file as `downranged --arsenal` would, under the default limits.\n"
             "Exits with 3 at the first fault. A FILE of - is standard input.\n",
    .options = OPTION_BIT(OPTION_FRAME),
    .is_offline = true,
    .run = check,
};
