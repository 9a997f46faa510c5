// Drives a cursor past the end of a buffer that the sanitizer guards, and prints what it reports.
#include <stdio.h>
#include <stdlib.h>

#include "core/cursor.h"

#define ROOM 3

int main(void) {
    uint64_t *buffer = calloc(ROOM, sizeof *buffer), words[ROOM + 1] = {1ull << 63, 4, 5, 6};

    struct cursor fitting = cursor_over(buffer, ROOM), reading = fitting;
    cursor_put(&fitting, words, ROOM - 1);
    printf("sealed %zu\n", cursor_seal(&fitting));
    printf("check %d\n", (int)buffer[ROOM - 1]);
    cursor_get(&reading, words, ROOM - 1);
    printf("sound %d\n", cursor_is_sound(&reading));

    struct cursor too_long = cursor_over(buffer, ROOM);
    cursor_put(&too_long, words, ROOM - 1);
    cursor_put(&too_long, words, 2);
    printf("overlong %zu\n", cursor_seal(&too_long));
    printf("kept %d\n", (int)buffer[ROOM - 1]);

    reading = cursor_over(buffer, ROOM);
    cursor_get(&reading, words, ROOM + 1);
    printf("overread %d\n", cursor_is_sound(&reading) || words[ROOM] != 0);
    free(buffer);
    return 0;
}
