/* The benchmark's command line: `make bench`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/persist/arsenal_file.h"
#include "tests/speed/peer.h"
#include "tests/speed/rig.h"
#include "tests/speed/scenes.h"

static const struct {
    const char *name;
    void (*run)(bench *b);
} scenes[] = {
    {"match", scene_match},         {"tick", scene_tick},       {"real", scene_real},
    {"codec", scene_codec},         {"storm", scene_storm},     {"gravity", scene_storm_gravity},
    {"homing", scene_storm_homing}, {"door", scene_door},       {"movers", scene_movers},
    {"gates", scene_gates},         {"rays", scene_rays},       {"sweeps", scene_sweeps},
    {"checks", scene_checks},       {"threads", scene_threads}, {"neighbour", scene_neighbour},
    {"memory", scene_memory},       {"scale", scene_scale},     {"sizing", scene_sizing},
};

typedef struct {
    const char *level_path, *json_path, *daemon_path;
    bool as_markdown, is_quick, has_choice;
    bool is_chosen[COUNT_OF(scenes)];
} options;

static _Noreturn void refuse(const char *argument)
{
    (void)fprintf(stderr,
                  "bench: cannot use '%s'\nusage: speed [--level FILE] [--daemon FILE] "
                  "[--json FILE] [--markdown] [--quick] [SCENE...]\nscenes:",
                  argument);
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        (void)fprintf(stderr, " %s", scenes[i].name);
    (void)fputc('\n', stderr);
    exit(2);
}

static size_t find_scene(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        if (strcmp(name, scenes[i].name) == 0)
            return i;
    refuse(name);
}

static options read_options(char **arguments)
{
    options o = {.daemon_path = "build/downranged"};
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--markdown") == 0)
            o.as_markdown = true;
        else if (strcmp(*arguments, "--quick") == 0)
            o.is_quick = true;
        else if (strcmp(*arguments, "--level") == 0 && arguments[1])
            o.level_path = *++arguments;
        else if (strcmp(*arguments, "--json") == 0 && arguments[1])
            o.json_path = *++arguments;
        else if (strcmp(*arguments, "--daemon") == 0 && arguments[1])
            o.daemon_path = *++arguments;
        else
            o.has_choice = o.is_chosen[find_scene(*arguments)] = true;
    }
    return o;
}

static const char *version_of(const peer *p)
{
    return p ? p->version() : "missing";
}

static void note_setting(bench *b, const char *level_path)
{
    char processor[128] = "an unknown processor", line[256];
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (info && fgets(line, sizeof line, info))
        if (sscanf(line, "model name : %127[^\n]", processor) == 1)
            break;
    if (info)
        (void)fclose(info);
    report_note(&b->report, "Machine: %ld cores of %s; compiler %s.", sysconf(_SC_NPROCESSORS_ONLN),
                processor, __VERSION__);
    report_note(&b->report, "Peers: Jolt %s, Embree %s, Bullet %s, jansson %s.",
                version_of(&jolt_peer), version_of(&embree_peer), version_of(&bullet_peer),
                jansson_version_str());
    const char *name = level_path ? level_path : "the generated town";
    const char *slash = strrchr(name, '/');
    report_note(&b->report, "Level: %s, %zu triangles.", slash ? slash + 1 : name,
                level_describe(b->stage->level)->triangles);
}

static level *find_mesh(void *context, const char *digest)
{
    (void)digest;
    return level_retain(context);
}

int main(int argc, char **argv)
{
    const options o = read_options(argv + (argc > 0));
    json_read_setup();
    bench b = {stage_create(o.level_path), .daemon_path = o.daemon_path, .is_quick = o.is_quick};
    problem err;
    message_fill_defaults(&msg_sim_limits_type, &b.limits, 1);
    b.standard = arsenal_file_load(NULL, 0, &b.limits, &err);
    REQUIRE(b.standard, "the arsenal: %s", err.detail);
    buffer mesh_file = {0};
    rig_write_mesh(&mesh_file);
    b.meshes = (mesh_source){find_mesh, stage_read(&mesh_file)};
    buffer_release(&mesh_file);
    note_setting(&b, o.level_path);

    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        if (o.has_choice && !o.is_chosen[i])
            continue;
        const double start = measure_wall_ns();
        scenes[i].run(&b);
        (void)fprintf(stderr, "  %s: %.1f s\n", scenes[i].name, (measure_wall_ns() - start) / 1e9);
    }
    report_print(&b.report, o.as_markdown);
    if (o.json_path)
        report_save(&b.report, o.json_path);
    report_release(&b.report);
    base_arsenal_destroy(b.standard);
    level_release(b.meshes.context);
    stage_destroy(b.stage);
    return EXIT_SUCCESS;
}
