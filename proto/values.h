/* The leaf values that messages are made of. */
#pragma once

typedef struct {
    double x, y, z;
} dvec3;

typedef struct {
    double x, y, z, w;
} dquat;

/* Degrees. Positive yaw turns right, positive pitch up. */
typedef struct {
    double yaw, pitch;
} yaw_pitch;
