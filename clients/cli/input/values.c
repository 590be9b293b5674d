#include "clients/cli/input/values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "service/codec/json/json_file.h"
#include "service/codec/json/json_read.h"

static bool is_scalar(value_kind kind)
{
    return kind == VALUE_BOOL || kind == VALUE_INT || kind == VALUE_REAL || kind == VALUE_NAME ||
           kind == VALUE_TEXT || kind == VALUE_ENUM;
}

/* What the items are if the type can be written with commas, or else VALUE_JSON. */
static value_kind item_kind(const value_type *type)
{
    if (type->kind == VALUE_VEC3 || type->kind == VALUE_QUAT || type->kind == VALUE_ANGLES)
        return VALUE_REAL;
    if (type->kind == VALUE_FLAGS)
        return VALUE_ENUM;
    return type->kind == VALUE_LIST && is_scalar(type->item->kind) ? type->item->kind : VALUE_JSON;
}

const char *values_form(const value_type *type)
{
    static const char *const forms[] = {
        [VALUE_BOOL] = "true|false", [VALUE_INT] = "INTEGER", [VALUE_REAL] = "NUMBER",
        [VALUE_NAME] = "NAME",       [VALUE_TEXT] = "TEXT",   [VALUE_VEC3] = "X,Y,Z",
        [VALUE_QUAT] = "X,Y,Z,W",    [VALUE_ENUM] = "CHOICE", [VALUE_ANGLES] = "YAW,PITCH",
    };
    if (type->kind < sizeof forms / sizeof *forms && forms[type->kind])
        return forms[type->kind];
    return item_kind(type) == VALUE_JSON ? "JSON|@FILE" : "A,B,...";
}

/* Reads the `size` bytes at `text`, which a comma or a NUL follows. NULL if they are no such value.
 */
static json_t *read_scalar(value_kind kind, const char *text, size_t size)
{
    if (kind == VALUE_BOOL)
        return strcmp(text, "true") == 0 || strcmp(text, "false") == 0 ? json_boolean(*text == 't')
                                                                       : NULL;
    if (kind != VALUE_INT && kind != VALUE_REAL)
        return json_stringn(text, size);
    char *end;
    errno = 0;
    json_t *number =
        kind == VALUE_INT ? json_integer(strtoll(text, &end, 10)) : json_real(strtod(text, &end));
    if (errno == 0 && end > text && end + strspn(end, " ") == text + size)
        return number;
    json_decref(number);
    return NULL;
}

static json_t *read_items(const value_type *type, const char *word)
{
    json_t *items = json_array();
    bool ok = true;
    for (bool more = *word != '\0'; ok && more;) {
        word += strspn(word, " ");
        const size_t size = strcspn(word, ",");
        ok = json_array_append_new(items, read_scalar(item_kind(type), word, size)) == 0;
        more = word[size] == ',';
        word += size + 1;
    }
    const bool is_list = type->kind == VALUE_LIST || type->kind == VALUE_FLAGS;
    if (ok && (is_list || json_array_size(items) == type->size / sizeof(double)))
        return items;
    json_decref(items);
    return NULL;
}

/* Without `is_ours` a file is the game's own data, in which a `$schema` must be kept. */
static status read_json(const char *label, const char *word, bool is_ours, json_t **value)
{
    const bool is_file = *word == '@';
    buffer text = {0}, plain = {0};
    buffer_text(&text, is_file ? "" : word);
    status result = is_file ? files_read(word + 1, FILES_MAX_BYTES, &text) : STATUS_OK;
    if (result == STATUS_OK) {
        problem err;
        *value = NULL;
        if (text.failed)
            problem_no_memory(&err);
        else if (!is_file || !is_ours)
            *value = json_read_text(text.bytes, text.size, &err);
        else if (json_file_to_plain(text.bytes, text.size, &plain, &err))
            *value = json_read_text(plain.bytes, plain.size, &err);
        if (!*value)
            result = output_failure(STATUS_USAGE, "%s: %s", is_file ? word + 1 : label, err.detail);
    }
    buffer_release(&text);
    buffer_release(&plain);
    return result;
}

status values_read(const value_type *type, const char *label, const char *word, json_t **value)
{
    if (is_scalar(type->kind))
        *value = read_scalar(type->kind, word, strlen(word));
    else if (item_kind(type) != VALUE_JSON && *word != '[' && *word != '{' && *word != '@')
        *value = read_items(type, word);
    else
        return read_json(label, word, type->kind != VALUE_JSON, value);
    return *value ? STATUS_OK
                  : output_failure(STATUS_USAGE, "%s takes %s, not \"%s\"", label,
                                   values_form(type), word);
}

status values_read_json(const char *label, const char *word, json_t **value)
{
    return read_json(label, word, true, value);
}
