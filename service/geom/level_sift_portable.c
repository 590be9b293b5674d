/* The sifter for any CPU, four floats at a time. */
#include "service/geom/level_sift_ray.h"
#include "service/geom/level_sift_sphere.h"

const level_sifter level_sifter_portable = {level_sift_ray, level_sift_sphere};
