// What a real board adds to a fabric: other processes, any of which may download over ours.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct board {
    int lock;       // a descriptor on which our processes take turns
    int downloads;  // an inotify descriptor that stays empty until someone else downloads

    // A forked child shares its parent's overlay, and each may store keys in the engine.
    uint32_t process;
    volatile uint32_t *last_process;  // in memory that they share
};

// Both return -1 and set errno if they fail. Each download opens and closes the FPGA manager's
// `firmware`, and each device tree overlay makes a folder.
int board_watch_firmware(const char *path);
int board_watch_folder(int watch, const char *path);

// Takes the events of our own download off the watch, and says whether they were there.
bool board_skip_own_download(int watch);

// One system call, which leaves the events where they are for the next to ask.
bool board_saw_download(const struct board *board);

// Gives the calling thread a working folder of its own, and leaves the other threads' alone.
bool board_thread_chdir(const char *path);
