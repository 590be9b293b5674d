/* How to take a mesh file, and what was left out of it. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/arena.h"

enum { MESH_MAX_REPORTED = 1000 };

/* Zeroed but for `memory`, which the list is taken from, it is ready. */
typedef struct {
    arena *memory;
    msg_left_out_list left_out; /* The first MESH_MAX_REPORTED of `count`. */
    size_t count;
} mesh_report;

/* Zeroed, it asks for the file's collision in the default frame. */
typedef struct {
    msg_frame frame; /* The level's. */
    bool has_from;
    msg_file_frame from;
    const char *include, *exclude; /* Shell patterns between commas, or NULL. */
    bool is_raw;                   /* Every mesh as it was modelled, whatever an engine would do. */
    mesh_report *report;           /* Or NULL. */
} mesh_options;
