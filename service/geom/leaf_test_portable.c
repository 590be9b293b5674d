/* The leaf tests for any CPU, four floats at a time. */
#include "service/geom/leaf_test_ray.h"
#include "service/geom/leaf_test_sphere.h"

const leaf_tester leaf_tester_portable = {level_sift_ray, level_sift_sphere};
