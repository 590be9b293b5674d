/* A glTF 2.0 file's JSON and buffers. One thread at a time.
 *
 * Throughout the reader a problem's pointer leads into the file's JSON, not into a request. */
#pragma once
#include <jansson.h>

#include "service/base/arena.h"
#include "service/base/problem.h"
#include "service/codec/tagged/chunk.h"

#define GLTF_REPAIR "the file is damaged or not valid glTF, so export it again"

typedef struct {
    json_t *root;
    size_t size;        /* Of the whole file. */
    byte_span binary;   /* A .glb's second chunk; `bytes` is NULL without one. */
    byte_span *buffers; /* Each is decoded when it is first needed. */
    arena memory;
    problem *err;
} gltf_file;

/* Finds the JSON of a .glb, and its binary chunk if it has one. Any other file is all `text`. */
bool gltf_file_split(byte_span file, byte_span *text, byte_span *binary, problem *err);

/* `f` is zeroed but for `err`, and is released whatever happens. `content` is a .glb, or JSON in
 * UTF-8, and must outlive it. Refuses other versions, and extensions that change geometry. */
bool gltf_file_open(gltf_file *f, byte_span content);
void gltf_file_release(gltf_file *f);

/* An item of one of the root's arrays, such as "nodes". */
typedef struct {
    const json_t *json;
    field_path list, at; /* `at` points at `list`, so an item is never copied. */
} gltf_item;

/* Follows `reference`, which is found at `from`, into the root's array `list`. */
bool gltf_follow(gltf_file *f, const json_t *reference, const field_path *from, const char *list,
                 gltf_item *item);

/* Follows the member `key` of an object that is at `from`. */
bool gltf_follow_key(gltf_file *f, const json_t *object, const field_path *from, const char *key,
                     const char *list, gltf_item *item);

/* Read a member of an object that is at `from`, and leave the result alone if it is absent. A whole
 * number is from 0 to 2^32 - 1. */
bool gltf_whole(gltf_file *f, const json_t *object, const field_path *from, const char *key,
                size_t *whole);
bool gltf_numbers(gltf_file *f, const json_t *object, const field_path *from, const char *key,
                  size_t count, double *numbers);

/* The bytes of the buffer view that an object names, from its `byteOffset` on, and the view's
 * stride or 0. */
bool gltf_view(gltf_file *f, const json_t *object, const field_path *from, byte_span *bytes,
               size_t *stride);

/* An object's data for the extension `name`, or NULL. */
static inline const json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* Fails, saying what to do about the extension `name`. */
bool gltf_refuse_extension(gltf_file *f, const char *name);
