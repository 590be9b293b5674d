/* Plain-socket clients for HTTP and for nng's wire format. Here ' stands for " in every JSON text,
 * and a failure to send or receive fails the test unless a function says otherwise. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    int status;      /* Over nng: 200, or the problem's. 0 if the connection ended instead. */
    char head[1024]; /* HTTP's status line and headers. */
    char *text;
    json_t *json; /* The body, result or error; NULL if it is not JSON. */
} reply;

int wire_connect(int port);
int wire_connect_ipv6(int port);
int wire_connect_ipc(const char *path);

/* False if the connection has ended. */
bool wire_send(int fd, const void *bytes, size_t size);

/* `request` is a verb and a path. `headers`, each ending in \r\n, and `body` may be NULL. */
bool http_send(int fd, const char *request, const char *headers, const char *body);
reply http_receive(int fd, bool has_body);
reply http(int fd, const char *request, const char *body);
reply http_keyed(int fd, const char *request, const char *key, const char *body);

typedef struct {
    int fd;
    bool ipc;
} sp_link;

/* Exchanges greetings on a connected socket. */
sp_link sp_open(int fd, bool ipc);
bool sp_send(sp_link link, const char *request);
reply sp(sp_link link, const char *request);

/* Unwraps an nng answer. */
reply reply_from_envelope(const void *bytes, size_t size);
void reply_release(reply *r);

/* Returns a copy, to be freed, with " for '. */
char *wire_quote(const char *text);

/* These release the reply. In `pattern` an object need list only some of its members, and a string
 * that starts with ~ need only occur in the reply's. */
#define EXPECT(r, status, pattern) expect_at(__FILE__, __LINE__, r, status, pattern)
void expect_at(const char *file, int line, reply r, int status, const char *pattern);
json_int_t take_integer(reply r, const char *member);

/* Formats into a buffer that lasts to the end of the enclosing block. */
#define TEXT(...) format_into((char[1024]){0}, 1024, __VA_ARGS__)
char *format_into(char *out, size_t room, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Actor 1, with a rifle, faces an enemy, 2, ten metres away. */
#define DUEL                                                                                       \
    "'actors': [{'id': 1, 'team': 1, 'weapons': ['ak47']},"                                        \
    "{'id': 2, 'team': 2, 'position': [10, 0, 0]}]"

/* A wall of two triangles across the x axis. */
#define WALL_AT(x)                                                                                 \
    "usemtl brick\nv " #x " -5 -5\nv " #x " 5 -5\nv " #x " 5 5\nv " #x " -5 5\nf 1 2 3 4\n"
