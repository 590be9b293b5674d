/* `arsenal import` and `arsenal export`: definitions as spreadsheets. */
#include <string.h>

#include "clients/cli/commands/arsenal.h"
#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "clients/cli/sheet/sheet.h"
#include "service/base/mem.h"
#include "service/codec/json/json_file.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"
#include "service/persist/arsenal_file.h"

#define SHEET_OPTIONS                                                                              \
    (OPTION_BIT(OPTION_WEAPONS) | OPTION_BIT(OPTION_BULLETS) | OPTION_BIT(OPTION_BODIES) |         \
     OPTION_BIT(OPTION_MATERIALS))

/* The arsenal's field that an option names a sheet of, if it was given; or NULL. */
static const message_field *kind_of(const invocation *in, option_id id)
{
    for (size_t i = 0; i < msg_arsenal_type.field_count; i++)
        if ((SHEET_OPTIONS & OPTION_BIT(id)) && in->options[id] &&
            strcmp(msg_arsenal_type.fields[i].name, options[id].name) == 0)
            return &msg_arsenal_type.fields[i];
    return NULL;
}

static status check_paths(const invocation *in)
{
    size_t count = 0;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!kind_of(in, id))
            continue;
        count++;
        bool is_repeated = in->operand_count > 0 && strcmp(in->options[id], "-") != 0 &&
                           strcmp(in->options[id], in->operands[0]) == 0;
        for (option_id other = 0; other < id; other++)
            is_repeated |= kind_of(in, other) && strcmp(in->options[id], in->options[other]) == 0;
        if (is_repeated)
            return output_failure(STATUS_USAGE,
                                  "%s is named twice; each sheet is a file of its own",
                                  in->options[id]);
    }
    return count > 0 ? STATUS_OK
                     : output_failure(STATUS_USAGE, "name a sheet, as in --weapons weapons.csv");
}

static bool has_shape_of_arsenal(const json_t *tree, problem *err)
{
    arena memory = {0};
    const bool ok = json_read_message(tree, &msg_arsenal_type, &(msg_arsenal){0}, &memory, err);
    arena_release(&memory);
    return ok;
}

/* More likely left by a failed download than meant to empty the sheets. */
static bool check_not_blank(const char *text, problem *err)
{
    return text[strspn(text, " \t\r\n")] ||
           problem_fail(err, PROBLEM_INVALID, NULL, "it is empty; write {} for no definitions");
}

/* The operand as a tree, or without one the text `otherwise`. */
static status read_operand(const invocation *in, const char *otherwise, json_t **tree)
{
    const char *path = in->operand_count > 0 ? in->operands[0] : "";
    buffer file = {0}, plain = {0};
    buffer_text(&file, *path ? "" : otherwise);
    status result = *path ? arsenal_read_file(path, &file) : STATUS_OK;
    problem err = {0};
    if (result == STATUS_OK && json_file_to_plain(file.bytes, file.size, &plain, &err) &&
        check_not_blank(plain.bytes, &err))
        *tree = json_read_text(plain.bytes, plain.size, &err);
    if (result == STATUS_OK && !(*tree && has_shape_of_arsenal(*tree, &err))) {
        json_place_add(&err, plain.bytes, plain.size);
        result = arsenal_refuse(path, &err);
    }
    buffer_release(&file);
    buffer_release(&plain);
    return result;
}

static status import_sheet(const char *path, sheet *s, json_t *arsenal)
{
    buffer file = {0};
    problem err = {0};
    const size_t failures = mem_failures();
    status result = arsenal_read_file(path, &file);
    const bool ok = result != STATUS_OK || sheet_import(s, &file, arsenal, &err);
    buffer_release(&file);
    if (mem_failures() != failures)
        return output_no_memory();
    return ok ? result : arsenal_refuse(path, &err);
}

static status check_import(const invocation *in, const sheet *sheets, const json_t *arsenal,
                           const frame *world_frame)
{
    arena memory = {0};
    msg_arsenal own = {0};
    problem err = {0};
    const bool ok = json_read_message(arsenal, &msg_arsenal_type, &own, &memory, &err) &&
                    arsenal_loads(&own, world_frame, &err);
    arena_release(&memory);
    for (option_id id = 0; !ok && id < OPTION_COUNT; id++)
        if (sheets[id].kind && sheet_locate(&sheets[id], &err))
            return arsenal_refuse(in->options[id], &err);
    return ok ? STATUS_OK : arsenal_refuse("the arsenal", &err);
}

static status import(const invocation *in)
{
    const frame *world_frame = NULL;
    json_t *arsenal = NULL;
    sheet sheets[OPTION_COUNT] = {{0}};
    status result = check_paths(in);
    if (result == STATUS_OK)
        result = arsenal_find_frame(in, &world_frame);
    if (result == STATUS_OK)
        result = read_operand(in, "{}", &arsenal);
    for (option_id id = 0; result == STATUS_OK && id < OPTION_COUNT; id++)
        if ((sheets[id].kind = kind_of(in, id)))
            result = import_sheet(in->options[id], &sheets[id], arsenal);
    if (result == STATUS_OK)
        result = check_import(in, sheets, arsenal, world_frame);
    if (result == STATUS_OK)
        (in->options[OPTION_JSON] ? show_json : show_json_indented)(arsenal);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        sheet_release(&sheets[id]);
    json_decref(arsenal);
    return result;
}

static status export(const invocation *in)
{
    json_t *arsenal = NULL;
    buffer texts[OPTION_COUNT] = {{0}};
    problem err;
    status result = check_paths(in);
    if (result == STATUS_OK)
        result = read_operand(in, arsenal_file_standard(), &arsenal);
    for (option_id id = 0; result == STATUS_OK && id < OPTION_COUNT; id++)
        if (kind_of(in, id) && !sheet_export(kind_of(in, id), arsenal, &texts[id], &err))
            result = arsenal_refuse(in->options[id], &err);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (result == STATUS_OK && kind_of(in, id))
            result = files_write(in->options[id], &texts[id]);
        buffer_release(&texts[id]);
    }
    json_decref(arsenal);
    return result;
}

const command command_arsenal_import = {
    .group = "arsenal",
    .name = "import",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Prints the arsenal that CSV spreadsheets hold, without a daemon.",
    .notes = "A row is a definition. The header has `name`, and paths such as attack.damage.\n"
             "Rows are added to the arsenal in FILE, if there is one, and the whole is checked.\n",
    .options = SHEET_OPTIONS | OPTION_BIT(OPTION_FRAME),
    .is_offline = true,
    .run = import,
};

const command command_arsenal_export = {
    .group = "arsenal",
    .name = "export",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Writes a file of definitions as CSV spreadsheets, without a daemon.",
    .notes = "Without a FILE it writes the standard arsenal. - is standard input or output.\n",
    .options = SHEET_OPTIONS,
    .is_offline = true,
    .run = export,
};
