/* The leaf tests for any CPU, four floats at a time. */
#include "service/geom/leaf_test_packet.h"
#include "service/geom/leaf_test_ray.h"
#include "service/geom/leaf_test_sphere.h"

const leaf_tester leaf_tester_portable = {leaf_test_ray, leaf_test_sphere, leaf_test_packet};
