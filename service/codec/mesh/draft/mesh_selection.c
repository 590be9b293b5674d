#include "service/codec/mesh/draft/mesh_selection.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "service/codec/mesh/draft/mesh_draft.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DIGITS "0123456789"

enum { NAME_SIZE = MESH_MAX_NAME_BYTES + 1 };

/* Unreal's prefixes and Godot's suffixes. */
static const char *const collision_prefixes[] = {"UCX_", "UBX_", "USP_", "UCP_", "MCDCX_"};
static const char *const collision_suffixes[] = {"col", "colonly", "rigid"};
static const char *const hull_suffixes[] = {"convcol", "convcolonly"};
static const char *const helper_suffixes[] = {"navmesh", "occonly"};

/* What is known of a part from its own name and its ancestors'. */
typedef struct {
    bool is_excluded, is_included, is_hidden;
    bool is_unimported, is_helper, is_collision, is_hull, is_replaced;
} traits;

typedef struct {
    const char *name;
    size_t part;
} named_part;

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

/* As Godot's importer tests it: in either case, after - or _ at the end or after $ anywhere, and
 * whatever number a duplicate was given. */
static bool has_suffix(const char *name, const char *suffix)
{
    const size_t size = strlen(suffix);
    for (const char *at = strchr(name, '$'); at; at = strchr(at + 1, '$'))
        if (strncasecmp(at + 1, suffix, size) == 0)
            return true;
    size_t end = strlen(name);
    while (end > 0 && is_one_of(name[end - 1], DIGITS " ._"))
        end--;
    return end > size && is_one_of(name[end - size - 1], "-_") &&
           strncasecmp(name + end - size, suffix, size) == 0;
}

static bool has_any_suffix(const char *name, const char *const *suffixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (has_suffix(name, suffixes[i]))
            return true;
    return false;
}

/* What follows a collision prefix, or NULL. */
static const char *after_prefix(const char *name)
{
    for (size_t i = 0; i < COUNT(collision_prefixes); i++)
        if (strncasecmp(name, collision_prefixes[i], strlen(collision_prefixes[i])) == 0)
            return name + strlen(collision_prefixes[i]);
    return NULL;
}

/* Cuts the last number off Wall_01 or Wall.001. False if there is none. */
static bool cut_number(char *name)
{
    const size_t size = strlen(name);
    size_t end = size;
    while (end > 0 && is_one_of(name[end - 1], DIGITS))
        end--;
    if (end == size || end == 0 || !is_one_of(name[end - 1], "._"))
        return false;
    name[end - 1] = '\0';
    return true;
}

typedef enum { MATCH_NONE, MATCH_PATTERN, MATCH_IN_FULL } match;

static match match_list(const char *patterns, const char *name)
{
    match best = MATCH_NONE;
    for (const char *at = patterns; at && *(at += strspn(at, ", "));) {
        char pattern[NAME_SIZE];
        const size_t size = strcspn(at, ",");
        size_t end = size;
        while (at[end - 1] == ' ')
            end--;
        (void)snprintf(pattern, sizeof pattern, "%.*s", (int)end, at);
        at += size;
        if (strcmp(pattern, name) == 0)
            return MATCH_IN_FULL;
        if (fnmatch(pattern, name, 0) == 0)
            best = MATCH_PATTERN;
    }
    return best;
}

static int compare_parts(const void *left, const void *right)
{
    const named_part *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->part > b->part) - (a->part < b->part);
}

/* Where the parts called `name` start in the sorted `index`, or `count`. */
static size_t find_first(const named_part *index, size_t count, const char *name)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(index[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && strcmp(index[low].name, name) == 0 ? low : count;
}

/* UCX_Wall_01 is for Wall_01 if there is one, and else for Wall. */
static size_t find_namesake(const named_part *index, size_t count, const char *name)
{
    const char *rest = after_prefix(name);
    if (!rest)
        return count;
    char wanted[NAME_SIZE];
    (void)snprintf(wanted, sizeof wanted, "%s", rest);
    size_t found = find_first(index, count, wanted);
    while (found == count && cut_number(wanted))
        found = find_first(index, count, wanted);
    return found;
}

/* Naming a mesh names its collision too. */
static match match_part(const char *patterns, const mesh_part *parts, size_t i)
{
    if (!patterns)
        return MATCH_NONE;
    char name[NAME_SIZE];
    mesh_draft_clean_name(name, parts[i].name);
    const match own = match_list(patterns, name);
    if (own != MATCH_NONE || parts[i].replaces == MESH_NO_PART)
        return own;
    mesh_draft_clean_name(name, parts[parts[i].replaces].name);
    return match_list(patterns, name) == MATCH_NONE ? MATCH_NONE : MATCH_PATTERN;
}

/* A part's filters and visibility pass to all below it. Its role passes on only if it has no mesh
 * of its own to take it, as when an exporter puts an object's mesh in a child. */
static traits inherited(const mesh_part *parts, const traits *all, size_t i)
{
    const size_t parent = parts[i].parent;
    if (parent == MESH_NO_PART)
        return (traits){0};
    traits t = all[parent];
    if (parts[parent].has_mesh)
        t.is_helper = t.is_collision = t.is_hull = false;
    return t;
}

static traits traits_of(const mesh_selection *s, const mesh_part *parts, const traits *all,
                        size_t i)
{
    traits t = inherited(parts, all, i);
    const char *name = parts[i].name;
    const match asked_for = match_part(s->include, parts, i);
    t.is_excluded |= match_part(s->exclude, parts, i) != MATCH_NONE;
    t.is_included |= !s->include || !*s->include || asked_for != MATCH_NONE;
    if (s->is_raw)
        return t;
    t.is_hidden |= parts[i].is_hidden;
    t.is_unimported |= has_suffix(name, "noimp");
    t.is_helper |= has_any_suffix(name, helper_suffixes, COUNT(helper_suffixes));
    t.is_hull |= has_any_suffix(name, hull_suffixes, COUNT(hull_suffixes));
    t.is_collision |= t.is_hull || after_prefix(name) ||
                      has_any_suffix(name, collision_suffixes, COUNT(collision_suffixes));
    if (asked_for == MATCH_IN_FULL)
        t.is_hidden = t.is_unimported = t.is_helper = false;
    return t;
}

/* The first rule that leaves out all of a part, or OMISSION_COUNT. */
static msg_omission whole_omission(const traits *t)
{
    return t->is_excluded                     ? OMISSION_EXCLUDED
           : !t->is_included                  ? OMISSION_NOT_INCLUDED
           : t->is_unimported || t->is_helper ? OMISSION_HELPER
                                              : OMISSION_COUNT;
}

/* Engines collide with what is marked as collision whether or not they draw it. */
static msg_omission mesh_omission(const traits *t, bool has_colliders)
{
    const msg_omission whole = whole_omission(t);
    if (whole != OMISSION_COUNT || t->is_collision)
        return whole;
    return t->is_hidden     ? OMISSION_HIDDEN
           : t->is_replaced ? OMISSION_REPLACED
           : has_colliders  ? OMISSION_NOT_COLLISION
                            : OMISSION_COUNT;
}

static void mark_replaced(const mesh_part *parts, traits *all, const named_part *index,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (parts[i].replaces == MESH_NO_PART || whole_omission(&all[i]) != OMISSION_COUNT)
            continue;
        const char *name = parts[parts[i].replaces].name;
        for (size_t j = find_first(index, count, name);
             j < count && !all[index[j].part].is_replaced && strcmp(index[j].name, name) == 0; j++)
            all[index[j].part].is_replaced = true;
    }
    for (size_t i = 0; i < count; i++)
        if (parts[i].parent != MESH_NO_PART && !parts[parts[i].parent].has_mesh)
            all[i].is_replaced |= all[parts[i].parent].is_replaced;
}

static bool report(mesh_report *r, const char *name, msg_omission why)
{
    if (!r || r->count++ >= MESH_MAX_REPORTED)
        return true;
    if (!r->left_out.items)
        r->left_out.items = arena_alloc(r->memory, MESH_MAX_REPORTED, sizeof *r->left_out.items);
    char clean[NAME_SIZE];
    mesh_draft_clean_name(clean, name);
    const char *copy = arena_text(r->memory, clean);
    if (!copy || !r->left_out.items)
        return false;
    r->left_out.items[r->left_out.count++] = (msg_left_out){.name = copy, .why = why};
    return true;
}

static bool decide(mesh_selection *s, mesh_part *parts, const traits *all, size_t count,
                   problem *err)
{
    bool has_colliders = false, takes_any = false;
    for (size_t i = 0; i < count; i++) {
        parts[i].takes_collider =
            parts[i].has_collider && whole_omission(&all[i]) == OMISSION_COUNT;
        has_colliders |= parts[i].takes_collider;
    }
    msg_left_out first = {0};
    for (size_t i = 0; i < count; i++) {
        mesh_part *p = &parts[i];
        const msg_omission why = mesh_omission(&all[i], has_colliders);
        p->takes_mesh = p->has_mesh && why == OMISSION_COUNT && !p->takes_collider;
        p->is_hull = p->takes_mesh && all[i].is_hull;
        takes_any |= p->takes_mesh || p->takes_collider;
        s->differs_from_raw |= p->takes_mesh != p->has_mesh || p->takes_collider || p->is_hull;
        if (p->takes_mesh || p->takes_collider || !(p->has_mesh || p->has_collider))
            continue;
        if (!report(s->report, p->name, why))
            return problem_no_memory(err);
        first = first.name ? first : (msg_left_out){.name = p->name, .why = why};
    }
    return takes_any || !first.name ||
           problem_fail(err, PROBLEM_INVALID, NULL,
                        "everything in the file was left out, starting with \"%.100s\" (%s); check "
                        "include and exclude, or add raw=true to take hidden and helper meshes",
                        first.name, msg_omission_names[first.why]);
}

bool mesh_select(mesh_selection *selection, mesh_part *parts, size_t count, problem *err)
{
    traits *all = mem_alloc(count + 1, sizeof *all);
    named_part *index = mem_alloc(count + 1, sizeof *index);
    bool ok = (all && index) || problem_no_memory(err);
    if (ok) {
        for (size_t i = 0; i < count; i++)
            index[i] = (named_part){parts[i].name, i};
        qsort(index, count, sizeof *index, compare_parts);
        for (size_t i = 0; i < count; i++) {
            const size_t found =
                selection->is_raw ? count : find_namesake(index, count, parts[i].name);
            parts[i].replaces = found < count ? index[found].part : MESH_NO_PART;
            all[i] = traits_of(selection, parts, all, i);
        }
        mark_replaced(parts, all, index, count);
        ok = decide(selection, parts, all, count, err);
    }
    mem_free(all);
    mem_free(index);
    return ok;
}
