#include "clients/cli/output/event_tree.h"

#include <stdlib.h>
#include <string.h>

#include "clients/cli/output/event_text.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "service/base/mem.h"

/* Lines below this depth are indented no further. */
enum { MAX_INDENT = 32, ID_SIZE = 32 };

/* Node 0 is the root, and so as a child or sibling means none. A parent comes before its children.
 */
typedef struct {
    const json_t *event;
    size_t parent, first_child, last_child, next_sibling;
} node;

static bool is_type(const json_t *event, const char *type)
{
    return strcmp(show_text_of(event, "type"), type) == 0;
}

/* Shots and bullets are numbered apart, so `kind` tells them apart in one index. */
static const char *index_key(char key[ID_SIZE], char kind, const json_t *event, const char *member)
{
    (void)snprintf(key, ID_SIZE, "%c%" JSON_INTEGER_FORMAT, kind,
                   json_integer_value(json_object_get(event, member)));
    return key;
}

static size_t look_up(const json_t *index, char kind, const json_t *event, const char *member)
{
    char key[ID_SIZE];
    return (size_t)json_integer_value(json_object_get(index, index_key(key, kind, event, member)));
}

static void note(json_t *index, char kind, const json_t *event, const char *member, size_t place)
{
    char key[ID_SIZE];
    json_object_set_new(index, index_key(key, kind, event, member),
                        json_integer((json_int_t)place));
}

static size_t find_parent(const json_t *index, const json_t *event)
{
    if (is_type(event, "death"))
        return look_up(index, 'h', event, "victim");
    if (!is_type(event, "bullet_spawn"))
        return look_up(index, 'b', event, "bullet_id");
    return json_object_get(event, "parent_id") ? look_up(index, 'b', event, "parent_id")
                                               : look_up(index, 's', event, "shot_id");
}

static void build(node *nodes, const json_t *events, json_t *index)
{
    for (size_t place = 1; place <= json_array_size(events); place++) {
        const json_t *event = json_array_get(events, place - 1);
        if (is_type(event, "weapon_state"))
            continue;
        nodes[place] = (node){.event = event, .parent = find_parent(index, event)};
        node *parent = &nodes[nodes[place].parent];
        *(parent->last_child ? &nodes[parent->last_child].next_sibling : &parent->first_child) =
            place;
        parent->last_child = place;
        if (is_type(event, "shot"))
            note(index, 's', event, "shot_id", place);
        else if (is_type(event, "bullet_spawn"))
            note(index, 'b', event, "bullet_id", place);
        else if (is_type(event, "hit"))
            note(index, 'h', event, "victim", place);
    }
}

static void write_branches(buffer *line, const node *nodes, size_t place, int depth)
{
    if (nodes[place].parent == 0 || depth == MAX_INDENT)
        return;
    write_branches(line, nodes, nodes[place].parent, depth + 1);
    if (nodes[place].next_sibling)
        buffer_text(line, depth == 0 ? "├─ " : "│  ");
    else
        buffer_text(line, depth == 0 ? "└─ " : "   ");
}

static size_t next_in_order(const node *nodes, size_t place)
{
    if (nodes[place].first_child)
        return nodes[place].first_child;
    while (place && !nodes[place].next_sibling)
        place = nodes[place].parent;
    return nodes[place].next_sibling;
}

static double time_of(const json_t *event)
{
    return json_number_value(json_object_get(event, "time"));
}

bool event_tree_print(const json_t *events)
{
    node *nodes = mem_alloc(json_array_size(events) + 1, sizeof *nodes);
    json_t *index = json_object();
    if (!nodes || !index)
        exit(output_no_memory());
    build(nodes, events, index);

    buffer line = {0};
    const double start = time_of(json_array_get(events, 0));
    for (size_t place = nodes[0].first_child; place; place = next_in_order(nodes, place)) {
        buffer_format(&line, "%6.3f s  ", time_of(nodes[place].event) - start);
        write_branches(&line, nodes, place, 0);
        event_text_write(&line, nodes[place].event);
        output_line(&line);
    }
    const bool has_any = nodes[0].first_child != 0;
    buffer_release(&line);
    json_decref(index);
    mem_free(nodes);
    return has_any;
}
