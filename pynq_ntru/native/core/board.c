#include "board.h"

#include <sched.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

int board_watch_firmware(const char *path) {
    const int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    // The open comes before the kernel reads the bitstream, and so before the fabric changes.
    // The close only keeps inotify from merging two opens into one.
    if (watch < 0 || inotify_add_watch(watch, path, IN_OPEN | IN_CLOSE_WRITE) >= 0)
        return watch;
    close(watch);
    return -1;
}

int board_watch_folder(int watch, const char *path) {
    return inotify_add_watch(watch, path, IN_CREATE);
}

bool board_skip_own_download(int watch) {
    _Alignas(struct inotify_event) char events[2 * sizeof(struct inotify_event)];
    return read(watch, events, sizeof events) == (ssize_t)sizeof events;
}

bool board_saw_download(const struct board *board) {
    int waiting_bytes = 0;
    return ioctl(board->downloads, FIONREAD, &waiting_bytes) != 0 || waiting_bytes != 0;
}

bool board_thread_chdir(const char *path) { return unshare(CLONE_FS) == 0 && chdir(path) == 0; }
