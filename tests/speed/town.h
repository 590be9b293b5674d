/* The level that the benchmark uses when it is given none. */
#pragma once
#include "service/base/buffer.h"

/* Appends a walled town on rolling ground, as Wavefront OBJ in metres with Z up. */
void town_write(buffer *obj);
