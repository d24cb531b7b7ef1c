/* Reading files and finding sources in folders. */
#include "compiler/support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0 or an errno. */
static int read_all(int descriptor, size_t limit, buffer *out) {
    struct stat status;
    if (fstat(descriptor, &status))
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    size_t expected = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected > limit)
        return EFBIG;
    size_t first = out->count;
    VECTOR_RESERVE(*out, first + expected + 2);
    while (out->count - first <= limit) {
        /* Room for one byte and the NUL, so that the read that finds the end grows nothing. */
        VECTOR_RESERVE(*out, out->count + 2);
        out->items[out->count] = '\0';
        ssize_t got = read(descriptor, out->items + out->count, out->capacity - out->count - 1);
        if (got == 0)
            return 0;
        if (got > 0)
            out->count += (size_t)got;
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

bool read_file(const char *path, size_t limit, buffer *out) {
    /* Opening it by name fails when it is a socket, as editors make it. */
    int descriptor =
        strcmp(path, "/dev/stdin") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (descriptor < 0)
        return false;
    int failure = read_all(descriptor, limit, out);
    close(descriptor);
    errno = failure;
    return !failure;
}

bool is_stream(const char *path) {
    struct stat status;
    return !stat(path, &status) && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool has_source_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strcmp(dot, ".struct");
}

void find_sources(workspace *work, const char *path, path_list *found) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0) {
        if (errno == ENOTDIR)
            VECTOR_PUSH(*found, intern(work, path));
        else
            report(work, SEVERITY_ERROR, "unreadable-file", (span){0}, "cannot read '%s': %s", path,
                   strerror(errno));
        return;
    }
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *inner = arena_format(&work->pool, "%s%s%s", path, slash, entries[i]->d_name);
        struct stat status;
        if (!lstat(inner, &status) && S_ISDIR(status.st_mode))
            find_sources(work, inner, found);
        else if (has_source_extension(inner) && (stat(inner, &status) || S_ISREG(status.st_mode)))
            VECTOR_PUSH(*found, inner);
        free(entries[i]);
    }
    free(entries);
}
