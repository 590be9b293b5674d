#include "clients/cli/input/fields.h"

#include <string.h>

#include "clients/cli/input/url_target.h"
#include "clients/cli/input/values.h"
#include "clients/cli/output/output.h"

enum { MAX_DEPTH = 8 };

/* The members that lead from a request to one value. Keys are not NUL-terminated. */
typedef struct {
    const char *keys[MAX_DEPTH];
    size_t sizes[MAX_DEPTH], depth;
    const value_type *type;
} place;

bool fields_offers(const field_menu *menu, const message_field *field)
{
    char word[FIELDS_NAME_SIZE];
    (void)snprintf(word, sizeof word, " %s ", field->name);
    return !field->read_only && !(menu->withheld && strstr(menu->withheld, word)) &&
           !(menu->op && target_has_parameter(menu->op, field->name));
}

void fields_option_name(const message_field *field, char name[FIELDS_NAME_SIZE])
{
    (void)snprintf(name, FIELDS_NAME_SIZE, "%s", field->name);
    for (char *at = strchr(name, '_'); at; at = strchr(at, '_'))
        *at = '-';
}

static bool spells(const message_field *field, const char *text, size_t size)
{
    size_t same = 0;
    while (same < size && field->name[same] == (text[same] == '-' ? '_' : text[same]))
        same++;
    return same == size && size == field->name_length;
}

static const message_field *find_field(const message_type *type, const char *text, size_t size)
{
    for (size_t i = 0; i < type->field_count; i++)
        if (spells(&type->fields[i], text, size))
            return &type->fields[i];
    return NULL;
}

static bool locate(const field_menu *menu, const char *name, place *found)
{
    const message_type *block = menu->type;
    *found = (place){0};
    for (const char *at = name; found->depth < MAX_DEPTH; at++) {
        const size_t size = strcspn(at, ".");
        const message_field *field = block ? find_field(block, at, size) : NULL;
        if (field && (found->depth > 0 || fields_offers(menu, field)))
            found->type = field->type;
        else if (found->type && found->type->kind == VALUE_MAP && size > 0)
            found->type = found->type->item;
        else
            return false;
        found->keys[found->depth] = field ? field->name : at;
        found->sizes[found->depth++] = size;
        block = found->type->kind == VALUE_MESSAGE ? found->type->message : NULL;
        at += size;
        if (*at == '\0')
            return true;
    }
    return false;
}

const value_type *fields_find(const field_menu *menu, const char *name)
{
    place found;
    return locate(menu, name, &found) ? found.type : NULL;
}

/* Takes over `value`. */
static status put(json_t *object, const place *at, const char *label, json_t *value)
{
    const size_t last = at->depth - 1;
    for (size_t i = 0; i < last; i++) {
        if (!json_object_getn(object, at->keys[i], at->sizes[i]))
            json_object_setn_new(object, at->keys[i], at->sizes[i], json_object());
        object = json_object_getn(object, at->keys[i], at->sizes[i]);
    }
    if (json_object_getn(object, at->keys[last], at->sizes[last])) {
        json_decref(value);
        return output_failure(STATUS_USAGE, "%s is given twice", label);
    }
    if (json_object_setn_new(object, at->keys[last], at->sizes[last], value) != 0)
        return output_failure(STATUS_USAGE, "%s has no place in the request", label);
    return STATUS_OK;
}

status fields_set(const field_menu *menu, const char *name, const char *word, json_t *request)
{
    char label[FIELDS_NAME_SIZE + 2];
    (void)snprintf(label, sizeof label, "--%s", name);
    place found;
    if (!locate(menu, name, &found))
        return output_failure(STATUS_USAGE, "there is no option %s", label);
    json_t *value = NULL;
    const status result = values_read(found.type, label, word, &value);
    return result == STATUS_OK ? put(request, &found, label, value) : result;
}
