// An instruction belongs to the stage of the innermost marked function that has not yet returned.
// Under none, or back in the interpreter, it is Python's.
#include <assert.h>

#include "counter.h"

#define MAX_MARKS 256
#define MAX_DEPTH 1024

enum event stage;

static struct {
    uint64_t address;
    enum event stage;
} marks[MAX_MARKS], callers[MAX_DEPTH];
static unsigned mark_count, depth;

void stages_mark(uint64_t function, enum event begins) {
    assert(mark_count < MAX_MARKS);
    marks[mark_count].address = function & ~1ull;  // without the Thumb bit
    marks[mark_count++].stage = begins;
}

enum event stages_mark_at(uint64_t address) {
    for (unsigned i = 0; i < mark_count; i++)
        if (marks[i].address == address)
            return marks[i].stage;
    return UNMARKED;
}

void stages_restart(void) {
    depth = 0;
    stage = PYTHON_INSTRUCTIONS;
}

void stages_follow(const struct block *block) {
    if (depth && callers[depth - 1].address == block->start)
        stage = callers[--depth].stage;
    // OTHER marks every way into our C, and does not interrupt a stage that is under way.
    if (block->in_interpreter)
        stage = PYTHON_INSTRUCTIONS;
    else if (block->begins == OTHER ? stage == PYTHON_INSTRUCTIONS : block->begins != UNMARKED)
        stage = block->begins;
    count(stage, block->instructions);
    if (block->calls) {
        assert(depth < MAX_DEPTH);
        callers[depth].address = block->end;
        callers[depth++].stage = stage;
    }
}
