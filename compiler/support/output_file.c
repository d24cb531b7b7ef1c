/* Output files that appear whole or not at all. */
#include "compiler/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

/* Records are reused and never freed, so a signal handler can walk them at any moment. */
typedef struct unfinished_file {
    struct unfinished_file *next;
    atomic_bool in_use, on_disk;
    char temporary[PATH_MAX], final[PATH_MAX];
} unfinished_file;

static _Atomic(unfinished_file *) records;

static void remove_unfinished(void) {
    for (unfinished_file *each = records; each; each = each->next)
        if (each->on_disk)
            unlink(each->temporary);
}

static void remove_and_die(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void install_cleanup(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction action;
        if (sigaction(fatal[i], NULL, &action) || action.sa_handler != SIG_DFL)
            continue;
        /* Ignored, a limit on file size becomes an error that can be reported. */
        action.sa_handler = fatal[i] == SIGXFSZ ? SIG_IGN : remove_and_die;
        sigaction(fatal[i], &action, NULL);
    }
    atexit(remove_unfinished);
}

static unfinished_file *take_record(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_cleanup);
    for (unfinished_file *each = records; each; each = each->next)
        if (!atomic_exchange(&each->in_use, true))
            return each;
    unfinished_file *fresh = must_calloc(1, sizeof *fresh);
    fresh->in_use = true;
    while (!atomic_compare_exchange_weak(&records, &fresh->next, fresh))
        continue;
    return fresh;
}

/* Replaces the last part of `path`, which has PATH_MAX bytes, or all of it if `name` is absolute.
 */
static bool replace_name(char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    size_t size = strlen(name) + 1;
    if (kept + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, size);
    return true;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char *final) {
    char target[PATH_MAX];
    final[0] = '\0';
    for (int i = 0; i < MAX_LINKS; i++, path = target) {
        if (!replace_name(final, path))
            return false;
        ssize_t size = readlink(final, target, sizeof target - 1);
        if (size < 0)
            return true;
        target[size] = '\0';
    }
    errno = ELOOP;
    return false;
}

static int create_temporary(unfinished_file *file, mode_t mode) {
    static atomic_uint serial;
    memcpy(file->temporary, file->final, PATH_MAX);
    int descriptor;
    do {
        char name[64];
        snprintf(name, sizeof name, ".structc-%ld-%u.tmp", (long)getpid(), serial++);
        if (!replace_name(file->temporary, name))
            return -1;
        file->on_disk = true;
        descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        file->on_disk = descriptor >= 0;
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

static int open_descriptor(output_file *out, const char *path) {
    struct stat old, standard;
    bool exists = !stat(path, &old);
    if (exists && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    /* Renaming over what /dev/stdout is redirected to would lose what else is written there. */
    if (exists && !fstat(STDOUT_FILENO, &standard) && standard.st_dev == old.st_dev &&
        standard.st_ino == old.st_ino)
        return dup(STDOUT_FILENO);
    if (exists && access(path, W_OK))
        return -1;
    out->unfinished = take_record();
    if (!follow_links(path, out->unfinished->final))
        return -1;
    int descriptor = create_temporary(out->unfinished, exists ? old.st_mode & 0777 : 0666);
    if (descriptor >= 0 && exists) {
        /* Only root may give a file away, and some file systems have no modes. */
        bool same_owner = !fchown(descriptor, old.st_uid, old.st_gid);
        fchmod(descriptor, old.st_mode & (same_owner ? 07777 : 0777));
    }
    return descriptor;
}

bool output_open(output_file *out, const char *path) {
    *out = (output_file){0};
    int descriptor = open_descriptor(out, path);
    if (descriptor >= 0 && !(out->stream = fdopen(descriptor, "wb")))
        close(descriptor);
    if (!out->stream)
        output_discard(out);
    return out->stream != NULL;
}

bool output_commit(output_file *out) {
    /* A stream remembers that a write failed, but only errno remembers why. */
    int failure = !ferror(out->stream) ? 0 : errno ? errno : EIO;
    if (fclose(out->stream))
        failure = errno;
    out->stream = NULL;
    if (!failure && out->unfinished) {
        if (rename(out->unfinished->temporary, out->unfinished->final))
            failure = errno;
        else
            out->unfinished->on_disk = false;
    }
    output_discard(out);
    errno = failure;
    return !failure;
}

void output_discard(output_file *out) {
    int reason = errno;
    if (out->stream)
        fclose(out->stream);
    if (out->unfinished) {
        if (out->unfinished->on_disk)
            unlink(out->unfinished->temporary);
        out->unfinished->on_disk = false;
        out->unfinished->in_use = false;
    }
    *out = (output_file){0};
    errno = reason;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    output_file out;
    if (!output_open(&out, path))
        return false;
    if (size)
        fwrite(bytes, 1, size, out.stream);
    return output_commit(&out);
}
