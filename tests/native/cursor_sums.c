// Passes over the words on its input in the runs that its arguments give, and prints each sum.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/cursor.h"

static uint64_t words[1 << 14];

int main(int argc, char **argv) {
    const size_t count = fread(words, sizeof *words, sizeof words / sizeof *words, stdin);
    struct cursor response = cursor_over(words, count);
    for (int i = 1; i < argc; i++) {
        cursor_pass(&response, strtoul(argv[i], NULL, 10));
        printf("%zu %" PRIu64 "\n", response.length, response.checksum);
    }
    return 0;
}
