#include "service/persist/arsenal_file.h"

#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"

/* standard_arsenal.json, embedded by the build. */
extern const unsigned char standard_arsenal_json[];
extern const size_t standard_arsenal_json_size;

base_arsenal *arsenal_file_load(const char *extra, size_t size, const msg_sim_limits *limits,
                                problem *err)
{
    arena memory = {0};
    msg_arsenal standard = {0}, own = {0};
    base_arsenal *shared = NULL;
    if (json_read((const char *)standard_arsenal_json, standard_arsenal_json_size,
                  &msg_arsenal_type, &standard, &memory, err) &&
        (!extra || json_read(extra, size, &msg_arsenal_type, &own, &memory, err)))
        shared = base_arsenal_create(&standard, extra ? &own : NULL, limits, err);
    if (!shared && extra)
        json_place_add(err, extra, size);
    arena_release(&memory);
    return shared;
}
