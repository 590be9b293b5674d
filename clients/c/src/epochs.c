#include "clients/c/src/epochs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/c/src/json_scanner.h"
#include "clients/c/src/tables.h"

enum { ID_SIZE = 130, CODE_SIZE = 16 }; /* An id is a node's name, a dot and a world's. */

typedef struct {
    int64_t epoch;
    uint64_t last_use;
    bool is_refused; /* The game has been told that this world is not the one it knew. */
    char id[ID_SIZE];
} known_world;

static known_world *first(const epochs *all)
{
    return (known_world *)all->worlds.data;
}

static size_t count(const epochs *all)
{
    return all->worlds.size / sizeof(known_world);
}

/* Where the world is, or would be. */
static size_t place_of(const epochs *all, const char *id)
{
    size_t low = 0;
    for (size_t high = count(all); low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(first(all)[middle].id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static known_world *find(epochs *all, const char *id)
{
    const size_t place = place_of(all, id);
    if (place == count(all) || strcmp(first(all)[place].id, id) != 0)
        return NULL;
    first(all)[place].last_use = ++all->uses;
    return &first(all)[place];
}

static void forget(epochs *all, known_world *world)
{
    all->worlds.size -= sizeof *world;
    memmove(world, world + 1, (count(all) - (size_t)(world - first(all))) * sizeof *world);
}

static void add(epochs *all, const char *id, int64_t epoch)
{
    if (count(all) == MAX_EPOCHS) {
        known_world *oldest = first(all);
        for (size_t i = 1; i < MAX_EPOCHS; i++)
            oldest = first(all)[i].last_use < oldest->last_use ? &first(all)[i] : oldest;
        forget(all, oldest);
    }
    if (!downrange_epochs_reserve(all, 1))
        return;
    const size_t place = place_of(all, id);
    known_world *world = &first(all)[place];
    memmove(world + 1, world, (count(all) - place) * sizeof *world);
    all->worlds.size += sizeof *world;
    *world = (known_world){.epoch = epoch, .last_use = ++all->uses};
    memcpy(world->id, id, strlen(id) + 1);
}

bool downrange_epochs_reserve(epochs *all, size_t worlds)
{
    const size_t room = MAX_EPOCHS - count(all);
    all->worlds.failed = false;
    return downrange_bytes_reserve(&all->worlds,
                                   (worlds < room ? worlds : room) * sizeof(known_world)) != NULL;
}

int64_t downrange_epochs_find(epochs *all, const char *world)
{
    const known_world *known = find(all, world);
    return known ? known->epoch : 0;
}

epoch_news downrange_epochs_news_of(const char *method, bool changes)
{
    if (strcmp(method, "ticks") == 0)
        return NEWS_BATCH;
    if (strcmp(method, "world.delete") == 0)
        return NEWS_DELETED;
    return changes ? NEWS_CHANGED : strcmp(method, "world.get") == 0 ? NEWS_READ : NEWS_NONE;
}

static span whole(const char *text)
{
    return (span){(char *)text, (char *)text + strlen(text)};
}

/* Leaves `items` just inside the list. */
static bool find_batch(span object, span *items)
{
    return downrange_span_member(object, "\"ticks\"", items) && *items->start++ == '[';
}

/* Copies the text up to the inside of `object`, adds the member there, and returns where the rest
 * of the text starts. */
static const char *guard_object(bytes *out, const char *rest, span object, int64_t epoch)
{
    const char *brace = object.start + strspn(object.start, " \t\r\n");
    if (epoch == 0 || *brace != '{' || downrange_span_member(object, "\"if_epoch\"", &(span){0}))
        return rest;
    const bool is_empty = brace[1 + strspn(brace + 1, " \t\r\n")] == '}';
    char member[48];
    (void)snprintf(member, sizeof member, "\"if_epoch\":%lld%s", (long long)epoch,
                   is_empty ? "" : ",");
    downrange_bytes_append(out, rest, (size_t)(brace + 1 - rest));
    downrange_bytes_text(out, member);
    return brace + 1;
}

void downrange_epochs_guard(epochs *all, bytes *out, const char *method, const char *world,
                            const char *params)
{
    const bool is_guarded = world && downrange_is_listed(downrange_guarded, method);
    const int64_t epoch = is_guarded ? downrange_epochs_find(all, world) : 0;
    const char *rest = params && *params ? params : epoch ? "{}" : "";
    span items, item;
    size_t worlds = 0;
    if (strcmp(method, "ticks") == 0 && find_batch(whole(rest), &items)) {
        for (; downrange_span_take(&items, &item); worlds++) {
            char id[ID_SIZE] = "";
            downrange_span_copy(item, "\"world\"", id, sizeof id);
            rest = guard_object(out, rest, item, downrange_epochs_find(all, id));
        }
        out->failed |= !downrange_epochs_reserve(all, worlds);
    } else {
        rest = guard_object(out, rest, whole(rest), epoch);
    }
    downrange_bytes_append(out, rest, strlen(rest) + 1);
}

bool downrange_epochs_guard_batch(epochs *all, bytes *out, dr_ticks *batch)
{
    const size_t size = batch->ticks.count * sizeof *batch->ticks.items;
    if (size > 0)
        downrange_bytes_append(out, batch->ticks.items, size);
    dr_batch_tick *items = (dr_batch_tick *)out->data;
    for (size_t i = 0; !out->failed && i < batch->ticks.count; i++) {
        if (items[i].world && !items[i].has.if_epoch) {
            items[i].if_epoch = downrange_epochs_find(all, items[i].world);
            items[i].has.if_epoch = items[i].if_epoch != 0;
        }
    }
    batch->ticks.items = items;
    return !out->failed && downrange_epochs_reserve(all, batch->ticks.count);
}

void downrange_epochs_note_batch(epochs *all, const dr_ticks_reply *reply)
{
    for (size_t i = 0; i < reply->ticks.count; i++) {
        const dr_batch_outcome *outcome = &reply->ticks.items[i];
        if (outcome->world && outcome->has.result)
            downrange_epochs_note(all, NEWS_CHANGED, outcome->world, outcome->result.epoch);
        else if (outcome->has.error)
            downrange_epochs_note_refusal(all, outcome->world, outcome->error.code);
    }
}

void downrange_epochs_note(epochs *all, epoch_news news, const char *world, int64_t epoch)
{
    if (news == NEWS_NONE || epoch == 0 || *world == '\0' || strlen(world) >= ID_SIZE)
        return;
    known_world *known = find(all, world);
    if (news == NEWS_DELETED) {
        if (known)
            forget(all, known);
    } else if (!known) {
        add(all, world, epoch);
    } else if (news == NEWS_CHANGED || known->is_refused) {
        known->epoch = epoch;
        known->is_refused = false;
    }
}

static int64_t epoch_in(span object)
{
    span value;
    return downrange_span_member(object, "\"epoch\"", &value) ? strtoll(value.start, NULL, 10) : 0;
}

static void note_outcome(epochs *all, span outcome)
{
    char id[ID_SIZE] = "", code[CODE_SIZE] = "";
    span part;
    downrange_span_copy(outcome, "\"world\"", id, sizeof id);
    if (downrange_span_member(outcome, "\"result\"", &part)) {
        downrange_epochs_note(all, NEWS_CHANGED, id, epoch_in(part));
    } else if (downrange_span_member(outcome, "\"error\"", &part)) {
        downrange_span_copy(part, "\"code\"", code, sizeof code);
        downrange_epochs_note_refusal(all, id, code);
    }
}

void downrange_epochs_note_json(epochs *all, epoch_news news, const char *world, const char *reply)
{
    span outcomes, outcome;
    if (news == NEWS_BATCH && find_batch(whole(reply), &outcomes)) {
        while (downrange_span_take(&outcomes, &outcome))
            note_outcome(all, outcome);
    } else if (news != NEWS_NONE) {
        char id[ID_SIZE] = ""; /* A fork's is not that of the world which was called. */
        downrange_span_copy(whole(reply), "\"id\"", id, sizeof id);
        downrange_epochs_note(all, news, *id || !world ? id : world, epoch_in(whole(reply)));
    }
}

void downrange_epochs_note_refusal(epochs *all, const char *world, const char *code)
{
    known_world *known = world ? find(all, world) : NULL;
    if (known && (strcmp(code, "replaced") == 0 || strcmp(code, "not_found") == 0))
        known->is_refused = true;
}
