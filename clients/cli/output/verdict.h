/* A lane's result in words. */
#pragma once
#include <jansson.h>

/* Writes the verdict, and a line for each piece of advice. */
void verdict_print(const json_t *lane);
