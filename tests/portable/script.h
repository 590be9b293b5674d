/* The firefight as tagged messages, so that a program without a JSON library can play it. A script
 * is a run of parts, each a kind byte, a little-endian 32-bit size, and that many bytes. */
#pragma once

typedef enum { PART_LEVEL, PART_ARSENAL, PART_CREATE, PART_TICK, PART_UPDATE } part_kind;

enum { PART_HEADER_BYTES = 5 };
