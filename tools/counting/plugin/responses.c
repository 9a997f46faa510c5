// Keeps the RTL's response to each long request in a file, since simulating a batch takes far
// longer than counting it. The program names a folder for each circuit and key, and it checks every
// result as before.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "counter.h"

#define PATH_BYTES 4096

static char folder[PATH_BYTES / 2];

void responses_keep_in(const char *path) { snprintf(folder, sizeof folder, "%s", path); }

static void name_file(char *path, const uint64_t *request, size_t words) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++) {
        hash = (hash ^ request[i]) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    snprintf(path, PATH_BYTES, "%s/%zu-%016llx", folder, words, (unsigned long long)hash);
}

size_t responses_recall(const uint64_t *request, size_t words, uint64_t *response, size_t room) {
    char path[PATH_BYTES];
    name_file(path, request, words);
    FILE *file = *folder ? fopen(path, "rb") : NULL;
    if (!file)
        return 0;
    const size_t found = fread(response, sizeof *response, room, file);
    fclose(file);
    return found;
}

void responses_keep(const uint64_t *request, size_t words, const uint64_t *response, size_t length) {
    char path[PATH_BYTES], partial[PATH_BYTES];
    name_file(path, request, words);
    snprintf(partial, sizeof partial, "%s/partial-%d", folder, getpid());
    FILE *file = *folder ? fopen(partial, "wb") : NULL;
    if (!file)
        return;
    const bool whole = fwrite(response, sizeof *response, length, file) == length;
    if (fclose(file) == 0 && whole)
        rename(partial, path);
}
