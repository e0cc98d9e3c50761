#ifndef _WIN32
#define _XOPEN_SOURCE 700    /* NOLINT: the C library's name; it declares the POSIX calls. */
#define _FILE_OFFSET_BITS 64 /* NOLINT: likewise. */
#endif

#include "files.h"

#include "text.h"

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
#include <dirent.h>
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

static const char *add_name(file_bytes *names, const char *name)
{
    size_t size = strlen(name) + 1;
    if (!reserve(names, names->size + size + 1))
        return strerror(ENOMEM);
    memcpy(names->bytes + names->size, name, size);
    names->size += size;
    names->bytes[names->size] = '\0';
    return NULL;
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

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity)
{
    int descriptor = file_examine(path).kind == FILE_REGULAR ? open(path, O_RDONLY) : -1;
    if (descriptor < 0)
        return false;
    bool known = GetFileInformationByHandle((HANDLE)_get_osfhandle(descriptor), identity);
    (void)close(descriptor);
    return known;
}

/* Comparing names would not do, as only the file system knows which letters differ just in case.
 * The times are compared too, for network drives that give every file the same index. */
bool file_is_same(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow &&
           CompareFileTime(&first.ftLastWriteTime, &second.ftLastWriteTime) == 0;
}

/* MinGW's opendir stops at a full path of 260 bytes, which in UTF-8 may be only 87 characters. */
static const char *add_names_in(const char *path, file_bytes *names)
{
    size_t size = strlen(path) + sizeof "/*";
    char *pattern = malloc(size);
    if (!pattern)
        return strerror(ENOMEM);
    (void)snprintf(pattern, size, "%s/*", path);
    struct _finddata_t entry;
    intptr_t search = _findfirst(pattern, &entry);
    const char *failure = search == -1 ? last_failure() : add_name(names, entry.name);
    free(pattern);
    while (!failure && _findnext(search, &entry) == 0)
        failure = add_name(names, entry.name);
    if (search != -1)
        (void)_findclose(search);
    return failure;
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

static const char *add_names_in(const char *path, file_bytes *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return last_failure();
    const char *failure = NULL;
    for (const struct dirent *entry; !failure && (entry = readdir(folder));)
        failure = add_name(names, entry->d_name);
    (void)closedir(folder);
    return failure;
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
    const char *failure = *path ? add_names_in(path, names) : strerror(ENOENT);
    return failure ? give_up(names, failure) : NULL;
}
