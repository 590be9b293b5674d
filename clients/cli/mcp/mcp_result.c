#include "clients/cli/mcp/mcp_result.h"

#include "service/codec/json/json_write.h"

/* Takes over `text`. */
static json_t *content_of(json_t *text)
{
    return json_pack("{ss so}", "type", "text", "text", text);
}

static json_t *result_of(json_t *text, json_t *structure, bool is_error)
{
    return json_pack("{s[o] sO* sb}", "content", content_of(text), "structuredContent", structure,
                     "isError", is_error);
}

json_t *mcp_result_error(json_t *text, json_t *problem)
{
    return result_of(text, problem, true);
}

json_t *mcp_result_add_note(json_t *result, json_t *text)
{
    if (json_array_append_new(json_object_get(result, "content"), content_of(text)) == 0)
        return result;
    json_decref(result);
    return NULL;
}

/* Replaces the list that takes most room with a shorter one. False if no list has an item. */
static bool shorten_largest_list(json_t *reply)
{
    const char *name, *largest = NULL;
    json_t *list;
    size_t most_bytes = 0;
    json_object_foreach (reply, name, list) {
        const size_t bytes = json_array_size(list) ? json_dumpb(list, NULL, 0, JSON_COMPACT) : 0;
        if (bytes > most_bytes) {
            most_bytes = bytes;
            largest = name;
        }
    }
    if (!largest)
        return false;
    list = json_copy(json_object_get(reply, largest));
    for (const size_t kept = json_array_size(list) * 3 / 4; json_array_size(list) > kept;)
        json_array_remove(list, json_array_size(list) - 1);
    return json_object_set_new(reply, largest, list) == 0;
}

static json_t *tell_cuts(json_t *reply, const json_t *shown, size_t max_bytes)
{
    buffer note = {0};
    buffer_format(&note, "The answer was cut to fit --max-result-bytes, %zu.", max_bytes);
    const char *name;
    json_t *list;
    json_object_foreach (reply, name, list) {
        const size_t kept = json_array_size(json_object_get(shown, name));
        if (kept < json_array_size(list))
            buffer_format(&note, " `%s` has only the first %zu of %zu.", name, kept,
                          json_array_size(list));
    }
    json_t *text = note.failed ? NULL : json_stringn(note.bytes, note.size);
    buffer_release(&note);
    return text;
}

json_t *mcp_result_of(json_t *reply, size_t max_bytes, bool has_changed)
{
    json_t *shown = json_copy(reply), *result = NULL;
    if (!shown)
        return NULL;
    buffer text = {0};
    json_write_tree(&text, shown);
    const size_t whole_bytes = text.size;
    while (text.size > max_bytes && shorten_largest_list(shown)) {
        text.size = 0;
        json_write_tree(&text, shown);
    }
    if (text.size > max_bytes)
        result = result_of(json_sprintf("The call succeeded, but its answer of %zu bytes is over "
                                        "--max-result-bytes, %zu. Do not repeat it.",
                                        whole_bytes, max_bytes),
                           NULL, !has_changed);
    else if (!text.failed)
        result = result_of(json_stringn(text.bytes, text.size), shown, false);
    if (text.size <= max_bytes && whole_bytes > max_bytes)
        result = mcp_result_add_note(result, tell_cuts(reply, shown, max_bytes));
    buffer_release(&text);
    json_decref(shown);
    return result;
}
