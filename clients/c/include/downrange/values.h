/* What the records are made of, and how to fill them in. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A program needs no definition of its own, whether it links the static library or the DLL. */
#if defined(_WIN32) && defined(DOWNRANGE_BUILDING_DLL)
#define DR_API __declspec(dllexport)
#elif defined(_WIN32)
#define DR_API
#else
#define DR_API __attribute__((visibility("default")))
#endif

typedef struct {
    double x, y, z;
} dr_vec3;

typedef struct {
    double x, y, z, w;
} dr_quat;

/* Degrees. Positive yaw turns right, positive pitch up. */
typedef struct {
    double yaw, pitch;
} dr_angles;

/* Start a record zeroed. A field is sent if its `has` flag is set, which this does along with the
 * value: DR_SET(actor, health, 80). Fields that are always present, text that is not NULL and lists
 * that are not empty need no flag. `record` is evaluated twice.
 *
 * In a reply, `has` says what is present, and the rest is zero. An enum may hold a value that is
 * newer than these headers; its dr_*_name function then returns "unknown". */
#define DR_SET(record, field, ...) ((record).has.field = true, (record).field = (__VA_ARGS__))
