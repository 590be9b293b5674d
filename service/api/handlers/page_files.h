/* The inspector's files, which service/inspector/embed.sh builds into the daemon. */
#pragma once

typedef struct {
    const char *name;
    const char *bytes, *end;
} page_file;

/* The last has no name. */
extern const page_file page_files[];
