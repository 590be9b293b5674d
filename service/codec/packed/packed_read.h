/* Packed frames to requests. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/problem.h"

/* A frame may unpack to this much memory. Links can share a section, so its size is no bound. */
enum { PACKED_READ_BASE_BYTES = 1 << 20, PACKED_READ_BYTES_PER_BYTE = 32 };

typedef struct {
    const operation *op;
    const char *world, *key, *token; /* NULL if absent. */
    void *message;                   /* Of `op->request`. */
} packed_request;

/* Decodes only the header, and so leaves `message` NULL. */
bool packed_read_header(const void *bytes, size_t size, packed_request *request, arena *memory,
                        problem *err);

/* Decodes a frame into the zeroed `request`, which then points only into `memory`. Like
 * json_read_message it checks shape alone, and that numbers are finite. A failure leaves `op` set
 * if the header named one. */
bool packed_read(const void *bytes, size_t size, packed_request *request, arena *memory,
                 problem *err);
