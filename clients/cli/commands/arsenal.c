#include "clients/cli/commands/arsenal.h"

#include <strings.h>

#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "service/base/field.h"
#include "service/base/message.h"
#include "service/codec/json/json_file.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/persist/arsenal_file.h"

status arsenal_find_frame(const invocation *in, const frame **found)
{
    const char *name = in->options[OPTION_FRAME];
    *found = NULL;
    if (!name)
        return STATUS_OK;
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

static msg_limits default_limits(void)
{
    msg_limits limits = {0};
    message_fill_defaults(&msg_limits_type, &limits, 1);
    return limits;
}

status arsenal_read_file(const char *path, buffer *content)
{
    return files_read(path, (size_t)default_limits().process.max_file_bytes, content);
}

bool arsenal_loads(const msg_arsenal *own, const frame *in, problem *err)
{
    const msg_sim_limits limits = default_limits().world;
    base_arsenal *shared = arsenal_file_over_standard(in ? NULL : own, &limits, err);
    const bool ok = shared && (!in || base_arsenal_accepts(shared, own, in->id, &limits, err));
    base_arsenal_destroy(shared);
    return ok;
}

status arsenal_refuse(const char *path, const problem *err)
{
    return output_failure(STATUS_PROBLEM, "%s: %s%s%s", path, err->pointer,
                          err->pointer[0] ? ": " : "", err->detail);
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
    return err ? arsenal_refuse(path, err) : STATUS_OK;
}

static status check(const invocation *in)
{
    const frame *world_frame;
    buffer file = {0}, plain = {0};
    arena memory = {0};
    status result = arsenal_find_frame(in, &world_frame);
    if (result == STATUS_OK)
        result = arsenal_read_file(in->operands[0], &file);
    if (result == STATUS_OK) {
        msg_arsenal own = {0};
        problem err = {0};
        const bool ok =
            json_file_to_plain(file.bytes, file.size, &plain, &err) &&
            json_read(plain.bytes, plain.size, &msg_arsenal_type, &own, &memory, &err) &&
            arsenal_loads(&own, world_frame, &err);
        if (!ok)
            json_place_add(&err, plain.bytes, plain.size);
        result = report(in, &own, ok ? NULL : &err);
    }
    arena_release(&memory);
    buffer_release(&file);
    buffer_release(&plain);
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
