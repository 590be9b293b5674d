/* Elementary functions made of + - * / and sqrt alone. The C library's give different bits on
 * different CPUs; these give the same everywhere, within a few units in the last place of the
 * truth. */
#pragma once

#define MATHS_PI 3.14159265358979323846
#define MATHS_RADIANS (MATHS_PI / 180) /* In one degree. */

typedef struct {
    double sin, cos;
} sin_cos;

/* For angles up to a million radians. */
sin_cos maths_sin_cos(double radians);

/* Exact at multiples of 90 degrees. For any finite angle. */
sin_cos maths_sin_cos_degrees(double degrees);

/* In radians, from -pi to pi; 0 at the origin. */
double maths_atan2(double y, double x);
double maths_exp(double x);

/* exp(x) - 1, precise for small x. */
double maths_expm1(double x);

/* For positive x. */
double maths_log(double x);
