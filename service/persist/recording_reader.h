/* Reads a recording's chunks in order, those inside its blocks too, holding one block at a time.
 * One thread at a time. */
#pragma once
#include <stdio.h>

#include "service/codec/tagged/chunk.h"

/* A zeroed reader with `file` set is ready to begin. */
typedef struct {
    FILE *file;
    size_t offset;      /* Of the next chunk in the file. */
    buffer outer;       /* The latest chunk of the file. */
    buffer unpacked;    /* If that is a Block, its content. */
    chunk_reader inner; /* Over `unpacked`. */
} recording_reader;

/* Checks the heading. */
bool recording_reader_begin(recording_reader *r, problem *err);
void recording_reader_release(recording_reader *r);

/* The chunk lasts until the next call. The file's end is a failure. */
bool recording_reader_next(recording_reader *r, chunk *found, problem *err);
bool recording_reader_is_at_end(recording_reader *r);
