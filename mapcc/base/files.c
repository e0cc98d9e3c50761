#ifndef _WIN32
#define _XOPEN_SOURCE 700    /* NOLINT: the C library's name; it declares the POSIX calls. */
#define _FILE_OFFSET_BITS 64 /* NOLINT: likewise. */
#endif

#include "files.h"

#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <signal.h>
#define O_BINARY 0
#endif

enum {
    FIRST_READ_BYTES = 64 * 1024,
    MAX_WRITE_BYTES = 1 << 30,
    TEMPORARY_NAME_BYTES = 48,
    TEMPORARY_NAME_TRIES = 100,
    NEW_FILE_MODE = 0666
};

static const char too_large[] = "it is larger than the limit";

static const char *last_failure(void)
{
    return strerror(errno ? errno : EIO);
}

static const char *give_up(file_bytes *file, const char *reason)
{
    free(file->bytes);
    *file = (file_bytes){0};
    return reason;
}

static bool reserve(file_bytes *file, size_t capacity)
{
    char *grown = realloc(file->bytes, capacity);
    if (grown)
        file->bytes = grown;
    return grown != NULL;
}

const char *file_read_stream(FILE *stream, size_t limit, file_bytes *file)
{
    *file = (file_bytes){0};
    limit = limit < SIZE_MAX / 2 ? limit : SIZE_MAX / 2;
    size_t capacity = FIRST_READ_BYTES;
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > limit)
            return too_large;
        capacity = (size_t)status.st_size + 1;
    }
    for (;; capacity = capacity <= limit / 2 ? capacity * 2 : limit + 1) {
        if (!reserve(file, capacity))
            return give_up(file, strerror(ENOMEM));
        file->size += fread(file->bytes + file->size, 1, capacity - file->size, stream);
        if (ferror(stream))
            return give_up(file, last_failure());
        if (file->size > limit)
            return give_up(file, too_large);
        if (file->size < capacity) {
            file->bytes[file->size] = '\0';
            return NULL;
        }
    }
}

const char *file_read(const char *path, size_t limit, file_bytes *file)
{
    *file = (file_bytes){0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return last_failure();
    const char *failure = file_read_stream(stream, limit, file);
    (void)fclose(stream);
    return failure;
}

#ifdef _WIN32

void stream_set_binary(FILE *stream)
{
    (void)_setmode(_fileno(stream), _O_BINARY);
}

static char *resolve_path(const char *path)
{
    return _fullpath(NULL, path, 0);
}

static bool replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static uint64_t change_stamp(const char *path, const struct stat *status)
{
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &data))
        return (uint64_t)status->st_mtime;
    return (uint64_t)data.ftLastWriteTime.dwHighDateTime << 32 | data.ftLastWriteTime.dwLowDateTime;
}

bool file_is_same(const char *a, const char *b)
{
    char *full_a = resolve_path(a), *full_b = resolve_path(b);
    bool same = full_a && full_b && _stricmp(full_a, full_b) == 0;
    free(full_a);
    free(full_b);
    return same && file_examine(a).kind == FILE_REGULAR;
}

#else

void stream_set_binary(FILE *stream)
{
    (void)stream;
}

static char *resolve_path(const char *path)
{
    return realpath(path, NULL);
}

static bool replace_file(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0)
        (void)chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return rename(from, to) == 0;
}

static uint64_t change_stamp(const char *path, const struct stat *status)
{
    (void)path;
#ifdef __APPLE__
    uint64_t nanoseconds = (uint64_t)status->st_mtimensec;
#else
    uint64_t nanoseconds = (uint64_t)status->st_mtim.tv_nsec;
#endif
    return ((uint64_t)status->st_mtime * 1000000000u + nanoseconds) ^ (uint64_t)status->st_ino
                                                                          << 32;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

#endif

const char *file_check_output(const char *target, const char *const *inputs, size_t count)
{
    if (strcmp(target, "-") == 0 || file_examine(target).kind != FILE_REGULAR)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (inputs[i] && file_is_same(target, inputs[i]))
            return "this is an input, so it cannot be an output too";
    /* As when a shell expands "-o *.map". A write follows links, so the far end counts too. */
    char *resolved = resolve_path(target);
    bool is_map =
        ends_ignoring_case(target, ".map") || (resolved && ends_ignoring_case(resolved, ".map"));
    free(resolved);
    return is_map ? "this is a map, so it is not replaced" : NULL;
}

static const char *write_and_close(int descriptor, const char *bytes, size_t size)
{
    const char *failure = NULL;
    while (size > 0 && !failure) {
        ssize_t written =
            write(descriptor, bytes, size < MAX_WRITE_BYTES ? (unsigned)size : MAX_WRITE_BYTES);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            failure = last_failure();
        }
    }
    if (close(descriptor) != 0 && !failure)
        failure = last_failure();
    return failure;
}

static const char *write_by_renaming(const char *path, const void *bytes, size_t size)
{
    size_t folder_length = (size_t)(path_base_name(path) - path);
    char *temporary = malloc(folder_length + TEMPORARY_NAME_BYTES);
    if (!temporary)
        return strerror(ENOMEM);
    memcpy(temporary, path, folder_length);
    int descriptor = -1;
    for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
        (void)snprintf(temporary + folder_length, TEMPORARY_NAME_BYTES, ".mapcc-%ld-%d.tmp",
                       (long)getpid(), attempt);
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EEXIST)
            break;
    }
    const char *failure =
        descriptor < 0 ? last_failure() : write_and_close(descriptor, bytes, size);
    if (!failure && !replace_file(temporary, path))
        failure = last_failure();
    if (failure && descriptor >= 0)
        (void)remove(temporary);
    free(temporary);
    return failure;
}

/* Ctrl-C waits for the write, so that it leaves no temporary file behind. */
static const char *write_uninterrupted(const char *path, const void *bytes, size_t size)
{
#ifdef _WIN32
    return write_by_renaming(path, bytes, size);
#else
    sigset_t held, before;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    const char *failure = write_by_renaming(path, bytes, size);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
#endif
}

const char *file_write_atomically(const char *path, const void *bytes, size_t size)
{
    file_kind kind = file_examine(path).kind;
    if (kind == FILE_FOLDER)
        return strerror(EISDIR);
    if (kind == FILE_SPECIAL) {
        int descriptor = open(path, O_WRONLY | O_BINARY);
        return descriptor < 0 ? last_failure() : write_and_close(descriptor, bytes, size);
    }
    char *target = resolve_path(path);
    const char *failure = write_uninterrupted(target ? target : path, bytes, size);
    free(target);
    return failure;
}

file_facts file_examine(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (file_facts){FILE_MISSING, 0, 0};
    file_kind kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                     : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                               : FILE_SPECIAL;
    return (file_facts){kind, (uint64_t)status.st_size, change_stamp(path, &status)};
}

const char *file_list_folder(const char *path, file_bytes *names)
{
    *names = (file_bytes){0};
    DIR *folder = opendir(path);
    if (!folder)
        return last_failure();
    const char *failure = NULL;
    for (const struct dirent *entry; !failure && (entry = readdir(folder));) {
        size_t size = strlen(entry->d_name) + 1;
        if (reserve(names, names->size + size + 1)) {
            memcpy(names->bytes + names->size, entry->d_name, size);
            names->size += size;
            names->bytes[names->size] = '\0';
        } else {
            failure = give_up(names, strerror(ENOMEM));
        }
    }
    (void)closedir(folder);
    return failure;
}

const char *path_base_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}
