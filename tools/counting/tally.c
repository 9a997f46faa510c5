// The hook that unicorn calls for each instruction. In Python it would take minutes.
// An instruction belongs to the stage of the innermost marked function that has not yet returned.
#include <unicorn/unicorn.h>

#define MAX_DEPTH 32

static struct {
    uint64_t return_address;
    uint8_t stage;
} frames[MAX_DEPTH];
static int depth, link_register;
static const uint8_t *stage_at;  // for each address; not zero where a marked function begins
static uint64_t *totals;         // for each stage

static void count(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
    (void)size, (void)context;
    while (depth && frames[depth].return_address == address)  // tail calls return together
        depth--;
    if (stage_at[address] && stage_at[address] != frames[depth].stage && depth + 1 < MAX_DEPTH) {
        uint64_t link = 0;
        uc_reg_read(engine, link_register, &link);
        frames[++depth].return_address = link & ~1ull;  // without the Thumb bit
        frames[depth].stage = stage_at[address];
    }
    totals[frames[depth].stage]++;
}

uc_err tally_attach(uc_engine *engine, int link, const uint8_t *stages, uint64_t size,
                    uint64_t *counters) {
    uc_hook hook;
    link_register = link;
    stage_at = stages;
    totals = counters;
    return uc_hook_add(engine, &hook, UC_HOOK_CODE, count, NULL, 0, size - 1);
}
