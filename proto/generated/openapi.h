/* Generated from proto/schema by `make generate`. Do not edit. */
#pragma once
#include <stddef.h>

/* openapi.json, which the build embeds. A NUL follows its last byte. */
extern const unsigned char openapi_json[];
extern const size_t openapi_json_size;
