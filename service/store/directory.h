/* Pointers by name, in order of name. One thread at a time. */
#pragma once
#include "service/base/mem.h"

typedef struct {
    char *name;
    void *value;
} directory_entry;

/* A zeroed directory is empty and ready. It owns the names but not the values. */
typedef ARRAY_OF(directory_entry) directory;

/* The entry is good until the next change. NULL if there is none. */
directory_entry *directory_find(const directory *d, const char *name);

/* Adds a name that is not there yet, copying it. False when memory runs out. */
bool directory_add(directory *d, const char *name, void *value);

/* Returns the value that the name had, or NULL. */
void *directory_remove(directory *d, const char *name);
void directory_release(directory *d);
