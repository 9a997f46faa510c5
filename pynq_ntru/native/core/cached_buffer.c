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
    buffer->zeroed = 0;
    return clean(buffer);
}

enum status cached_buffer_reclaim(struct cached_buffer *buffer) {
    return buffer->invalidate(buffer->context) ? STATUS_OK : STATUS_INTERRUPTED;
}

void cached_buffer_zero_up_to(struct cached_buffer *buffer, size_t end) {
    if (end <= buffer->zeroed)
        return;
    memset(buffer->words + buffer->zeroed, 0, (end - buffer->zeroed) * sizeof *buffer->words);
    buffer->zeroed = end;
    buffer->dirty = true;
}

enum status cached_buffer_erase(struct cached_buffer *buffer) {
    if (!buffer->used)
        return STATUS_OK;
    cached_buffer_zero_up_to(buffer, buffer->room);
    buffer->zeroed = 0;
    const enum status status = clean(buffer);
    // Ctrl-C strikes in whatever Python runs next, and must not leave memory unerased.
    if (status != STATUS_OK)
        clean(buffer);
    buffer->used = buffer->dirty;
    return status;
}
