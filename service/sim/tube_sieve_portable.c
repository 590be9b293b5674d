/* The sieve for any CPU, four floats at a time. */
#include "service/sim/tube_sieve_floats.h"

const tube_sieve tube_sieve_portable = {sieve_follow, sieve_sift, sieve_measure};
