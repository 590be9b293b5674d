/* The scenes. Each measures, checks what it measured, and adds its rows to the report. */
#pragma once
#include "tests/speed/bench.h"

void scene_match(bench *b);
void scene_tick(bench *b);
void scene_codec(bench *b);
void scene_storm(bench *b);
void scene_storm_gravity(bench *b);
void scene_storm_homing(bench *b);
void scene_rays(bench *b);
void scene_sweeps(bench *b);
void scene_checks(bench *b);
void scene_threads(bench *b);
void scene_neighbour(bench *b);
void scene_memory(bench *b);
void scene_scale(bench *b);
void scene_sizing(bench *b);
void scene_real(bench *b);
void scene_door(bench *b);
void scene_movers(bench *b);
void scene_gates(bench *b);
