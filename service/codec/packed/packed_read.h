/* Packed frames to requests. Any thread may call. */
#pragma once
#include "proto/generated/messages.h"
#include "service/codec/packed/packed_frame.h"

/* A frame may unpack to this much memory. Links can share a section, so its size is no bound. */
enum { PACKED_READ_BASE_BYTES = 1 << 20, PACKED_READ_BYTES_PER_BYTE = 32 };

/* The items of a `ticks` request, left in their frame so that a bad one fails alone. */
typedef struct {
    packed_frame frame;
    packed_section items;
} packed_batch;

typedef struct {
    const operation *op;
    const char *world, *key, *token; /* NULL if absent. */
    void *message;                   /* Of `op->request`. */
    packed_batch batch;              /* For `ticks`, whose `message` stays empty. */
} packed_request;

/* Decodes only the header, and so leaves `message` NULL. */
bool packed_read_header(const void *bytes, size_t size, packed_request *request, arena *memory,
                        problem *err);

/* Decodes a frame into the zeroed `request`, of which only `batch` then points into `bytes`. Like
 * json_read_message it checks shape alone, and that numbers are finite. A failure leaves `op` set
 * if the header named one. */
bool packed_read(const void *bytes, size_t size, packed_request *request, arena *memory,
                 problem *err);

/* Copies an item's `world`, if it has one, to the memory that packed_read was given. */
bool packed_read_item_world(packed_batch *batch, size_t index, const char **world);

/* Decodes the rest of an item into the zeroed `tick`, and takes what that costs from `allowance`.
 * Threads may read different items at once. */
bool packed_read_item(const packed_batch *batch, size_t index, size_t *allowance, msg_tick *tick,
                      arena *memory, problem *err);
