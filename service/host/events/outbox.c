#include "service/host/events/outbox.h"

#include <string.h>

#include "service/host/runtime/condition.h"

bool outbox_init(outbox *box, size_t max_bytes)
{
    *box = (outbox){.lock = PTHREAD_MUTEX_INITIALIZER, .max_events = max_bytes / sizeof(msg_event)};
    return condition_init(&box->changed);
}

void outbox_release(outbox *box)
{
    mailbag_release(&box->waiting);
    pthread_cond_destroy(&box->changed);
}

bool outbox_post(outbox *box, parcel label, const msg_event *events)
{
    mailbag *bag = &box->waiting;
    pthread_mutex_lock(&box->lock);
    const size_t total = bag->events.count + label.count;
    const size_t largest = label.count > bag->largest ? label.count : bag->largest;
    const bool fits = total - largest <= box->max_events && ARRAY_RESERVE(&bag->events, total) &&
                      ARRAY_RESERVE(&bag->parcels, bag->parcels.count + 1);
    if (fits) {
        if (label.count > 0)
            memcpy(bag->events.items + bag->events.count, events, label.count * sizeof *events);
        bag->events.count = total;
        bag->largest = largest;
        hosted_retain(label.world);
        bag->parcels.items[bag->parcels.count++] = label;
    }
    pthread_mutex_unlock(&box->lock);
    pthread_cond_signal(&box->changed);
    return fits;
}

bool outbox_collect(outbox *box, mailbag *bag, int64_t deadline_ns)
{
    if (bag->events.capacity > 2 * box->max_events)
        mailbag_release(bag);
    pthread_mutex_lock(&box->lock);
    while (box->waiting.parcels.count == 0 && !box->is_closed)
        if (!condition_wait(&box->changed, &box->lock, deadline_ns))
            break;
    const mailbag full = box->waiting;
    box->waiting = *bag;
    *bag = full;
    const bool is_open = !box->is_closed;
    pthread_mutex_unlock(&box->lock);
    return is_open;
}

void outbox_close(outbox *box)
{
    pthread_mutex_lock(&box->lock);
    box->is_closed = true;
    pthread_mutex_unlock(&box->lock);
    pthread_cond_signal(&box->changed);
}

void mailbag_empty(mailbag *bag)
{
    for (size_t i = 0; i < bag->parcels.count; i++)
        hosted_release(bag->parcels.items[i].world);
    bag->parcels.count = bag->events.count = bag->largest = 0;
}

void mailbag_release(mailbag *bag)
{
    mailbag_empty(bag);
    mem_free(bag->parcels.items);
    mem_free(bag->events.items);
    *bag = (mailbag){0};
}
