#include "sves_schedule.h"

#include "ntru_sves_packets.h"

#define OVERRUN_LIMIT 0x1p-40
#define MAX_DIGESTS 32
#define MAX_WANTED 320  // indices, or bytes of mask

#define BLOCK_BYTES 64
#define SHORTEST_SPILL 54   // this much of a seed, a counter and padding overflow a block
#define PIPELINE_CYCLES 64  // between the stages; a test checks that it is enough

// Rejection sampling: draws go on until `wanted` have been kept.
struct sampling {
    unsigned wanted, draw_bits, digest_bits;
    double chance;  // that the first draw is kept
    double decline;  // by how much that falls with each one kept
};

// Fills unfinished[k] with the probability that k digests are too few.
static void find_tail(const struct sampling *sampling, double unfinished[MAX_DIGESTS + 1]) {
    double kept[MAX_WANTED] = {1};  // the distribution of the number kept so far
    unsigned draws = 0;
    for (unsigned digests = 0; digests <= MAX_DIGESTS; digests++) {
        for (; draws < digests * sampling->digest_bits / sampling->draw_bits; draws++) {
            double arriving = 0;
            for (unsigned count = 0; count < sampling->wanted; count++) {
                double leaving = kept[count] * (sampling->chance - count * sampling->decline);
                kept[count] += arriving - leaving;
                arriving = leaving;
            }
        }
        unfinished[digests] = 0;
        for (unsigned count = 0; count < sampling->wanted; count++)
            unfinished[digests] += kept[count];
    }
}

// A mask digest costs one block. An index digest costs two, at the worst message lengths.
static unsigned digest_blocks(const struct ntru_params *params) {
    const unsigned digest_bits = 8u * params->digest_bytes;
    const double usable = (double)draw_limit(params) / (1u << params->c);
    const double each = usable / params->n;
    const unsigned mask_bytes = (unsigned)(4 * words_for(params->n) + 4) / 5;

    double indices[MAX_DIGESTS + 1], mask[MAX_DIGESTS + 1];
    find_tail(&(struct sampling){2u * params->d, params->c, digest_bits, usable, each}, indices);
    find_tail(&(struct sampling){mask_bytes, 8, digest_bits, 243.0 / 256, 0}, mask);

    for (unsigned blocks = 0;; blocks++) {
        double overrun = 0;
        for (unsigned used = 1; used <= params->min_calls_r; used++) {
            unsigned for_mask = blocks > 2 * used ? blocks - 2 * used : 0;
            overrun += (indices[used - 1] - indices[used])
                     * mask[for_mask < MAX_DIGESTS ? for_mask : MAX_DIGESTS];
        }
        if (overrun < OVERRUN_LIMIT)
            return blocks;
    }
}

unsigned sves_schedule(const struct ntru_params *params) {
    const size_t longest_seed =
        sizeof params->oid + max_message_bytes(params) + 2 * salt_bytes(params);
    const unsigned prefix_blocks = (unsigned)(longest_seed - SHORTEST_SPILL) / BLOCK_BYTES;
    const unsigned block_cycles =
        params->digest_bytes == 20 ? SVES_SHA1_BLOCK_CYCLES : SVES_SHA256_BLOCK_CYCLES;

    // Hashing pauses while the mask's seed is written back at a cycle a byte, while each
    // generator's last digest is read at two, and while the first block of the seed is gathered.
    const unsigned pauses = 5u * params->digest_bytes + BLOCK_BYTES + PIPELINE_CYCLES;
    return (prefix_blocks + digest_blocks(params)) * block_cycles + pauses;
}
