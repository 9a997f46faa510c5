#include "cached_buffer.h"

#include <string.h>

static enum status clean(struct cached_buffer *buffer) {
    if (buffer->dirty && !buffer->flush(buffer->context))
        return STATUS_INTERRUPTED;
    buffer->dirty = false;
    return STATUS_OK;
}

enum status cached_buffer_lend(struct cached_buffer *buffer) {
    buffer->used = true;
    return clean(buffer);
}

enum status cached_buffer_reclaim(struct cached_buffer *buffer) {
    return buffer->invalidate(buffer->context) ? STATUS_OK : STATUS_INTERRUPTED;
}

enum status cached_buffer_erase(struct cached_buffer *buffer) {
    if (!buffer->used)
        return STATUS_OK;
    memset(buffer->words, 0, buffer->room * sizeof *buffer->words);
    buffer->dirty = true;
    const enum status status = clean(buffer);
    // Ctrl-C strikes in whatever Python runs next, and must not leave memory unerased.
    if (status != STATUS_OK)
        clean(buffer);
    buffer->used = buffer->dirty;
    return status;
}
