/* Each world's epoch as this client knows it, which goes with a change as `if_epoch`. An epoch of 0
 * is an unknown one. */
#pragma once
#include <stdint.h>

#include "clients/c/include/downrange/records.h"
#include "clients/c/src/bytes.h"

/* The world that was called longest ago makes room for a new one. */
enum { MAX_EPOCHS = 16384 };

/* Empty and ready with only `worlds.from` set. */
typedef struct {
    bytes worlds; /* Sorted by id. */
    uint64_t uses;
} epochs;

/* What a call's reply can say of an epoch. */
typedef enum {
    NEWS_NONE,
    NEWS_READ,    /* It is taken only if none is known, or the game has been told of a change. */
    NEWS_CHANGED, /* The game itself has changed or made this world. */
    NEWS_DELETED,
    NEWS_BATCH,
} epoch_news;

epoch_news downrange_epochs_news_of(const char *method, bool changes);

/* Makes room for what a reply may teach. Returns false without memory. */
bool downrange_epochs_reserve(epochs *all, size_t worlds);

int64_t downrange_epochs_find(epochs *all, const char *world);

/* Fills the empty `out` with `params` and a NUL, adding `if_epoch` for each world that the call
 * changes, unless the game has given one. `world` and `params` may be NULL. */
void downrange_epochs_guard(epochs *all, bytes *out, const char *method, const char *world,
                            const char *params);

/* The same for a packed batch, whose items become copies in `out`. Returns false without memory. */
bool downrange_epochs_guard_batch(epochs *all, bytes *out, dr_ticks *batch);

void downrange_epochs_note_batch(epochs *all, const dr_ticks_reply *reply);
void downrange_epochs_note(epochs *all, epoch_news news, const char *world, int64_t epoch);
/* `world` is the one that was called, or NULL. */
void downrange_epochs_note_json(epochs *all, epoch_news news, const char *world, const char *reply);
void downrange_epochs_note_refusal(epochs *all, const char *world, const char *code);
