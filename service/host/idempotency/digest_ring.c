#include "service/host/idempotency/digest_ring.h"

#include "service/base/mem.h"

enum { FIRST_CAPACITY = 256, SLOTS_A_BUCKET = 2 };

/* A link is 1 + a slot's place, or 0 for none. */
struct digest_slot {
    uint64_t key;
    uint32_t request;
    uint32_t older; /* In the same bucket. */
};

void digest_ring_release(digest_ring *ring)
{
    mem_free(ring->slots);
}

static size_t bucket_count(size_t capacity)
{
    return capacity / SLOTS_A_BUCKET + 1;
}

static uint32_t *bucket_of(const digest_ring *ring, uint64_t key)
{
    return &ring->buckets[key % bucket_count(ring->capacity)];
}

key_digest digest_ring_at(const digest_ring *ring, size_t index)
{
    const digest_slot *slot = &ring->slots[(ring->first + index) % ring->capacity];
    return (key_digest){slot->key, slot->request};
}

bool digest_ring_reserve(digest_ring *ring, size_t more)
{
    if (ring->count + more <= ring->capacity || ring->capacity == ring->most)
        return true;
    size_t capacity = FIRST_CAPACITY;
    while (capacity < ring->count + more)
        capacity *= 2;
    digest_ring larger = {.capacity = capacity < ring->most ? capacity : ring->most,
                          .most = ring->most};
    larger.slots = mem_alloc(1, larger.capacity * sizeof *larger.slots +
                                    bucket_count(larger.capacity) * sizeof *larger.buckets);
    if (!larger.slots)
        return false;
    larger.buckets = (uint32_t *)(larger.slots + larger.capacity);
    for (size_t i = 0; i < ring->count; i++)
        digest_ring_add(&larger, digest_ring_at(ring, i));
    digest_ring_release(ring);
    *ring = larger;
    return true;
}

static void forget_oldest(digest_ring *ring)
{
    uint32_t *link = bucket_of(ring, ring->slots[ring->first].key);
    while (*link != ring->first + 1)
        link = &ring->slots[*link - 1].older;
    *link = 0;
    ring->first = (ring->first + 1) % ring->capacity;
    ring->count--;
}

void digest_ring_add(digest_ring *ring, key_digest digest)
{
    if (ring->capacity == 0)
        return;
    if (ring->count == ring->capacity)
        forget_oldest(ring);
    const size_t place = (ring->first + ring->count++) % ring->capacity;
    uint32_t *bucket = bucket_of(ring, digest.key);
    ring->slots[place] = (digest_slot){digest.key, digest.request, *bucket};
    *bucket = (uint32_t)place + 1;
}

bool digest_ring_find(const digest_ring *ring, uint64_t key, key_digest *found)
{
    for (uint32_t link = ring->count > 0 ? *bucket_of(ring, key) : 0; link != 0;) {
        const digest_slot *slot = &ring->slots[link - 1];
        if (slot->key == key) {
            *found = (key_digest){slot->key, slot->request};
            return true;
        }
        link = slot->older;
    }
    return false;
}
