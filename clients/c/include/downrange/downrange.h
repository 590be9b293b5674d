/* libdownrange: the whole of it. */
#pragma once
#include "client.h"
#include "prediction.h"
