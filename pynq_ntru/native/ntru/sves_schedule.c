// Works out the constant time that the sves engine gives to hashing in a decryption.
#include "ring.h"
#include "sves_packets.h"

#define OVERRUN_LIMIT 0x1p-40
#define MAX_DIGESTS 32
#define MAX_WANTED 320  // indices, or bytes of mask

#define BLOCK_BYTES 64
#define SHORTEST_SPILL 54   // this much of a seed, a counter and padding overflow a block
#define PIPELINE_CYCLES 64  // between the stages; a test checks that it is enough

// Rejection sampling: draws go on until `wanted` have been kept.
struct sampling {
    unsigned wanted, draw_bits, digest_bits;
    double chance;   // that the first draw is kept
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

static unsigned mask_bytes(const struct ntru_params *params) {
    return (unsigned)(4 * words_for(params->n) + 4) / 5;
}

// A mask digest costs one block. An index digest costs two, at the worst message lengths.
// Returns zero if MAX_DIGESTS of each are too few.
static unsigned digest_blocks(const struct ntru_params *params) {
    const unsigned digest_bits = 8u * params->digest_bytes;
    const double usable = (double)draw_limit(params) / (1u << params->c);
    const double each = usable / params->n;

    double indices[MAX_DIGESTS + 1], mask[MAX_DIGESTS + 1];
    find_tail(&(struct sampling){2u * params->d, params->c, digest_bits, usable, each}, indices);
    find_tail(&(struct sampling){mask_bytes(params), 8, digest_bits, 243.0 / 256, 0}, mask);

    for (unsigned blocks = 0; blocks <= 3 * MAX_DIGESTS; blocks++) {
        double overrun = 0;
        for (unsigned used = 1; used <= params->min_calls_r; used++) {
            unsigned for_mask = blocks > 2 * used ? blocks - 2 * used : 0;
            overrun += (indices[used - 1] - indices[used])
                     * mask[for_mask < MAX_DIGESTS ? for_mask : MAX_DIGESTS];
        }
        if (overrun < OVERRUN_LIMIT)
            return blocks;
    }
    return 0;
}

static bool tails_fit(const struct ntru_params *params) {
    return params->min_calls_r <= MAX_DIGESTS && 2u * params->d <= MAX_WANTED
        && mask_bytes(params) <= MAX_WANTED;
}

unsigned ntru_sves_schedule(const struct ntru_params *params) {
    const unsigned blocks =
        ntru_params_fit(params) && tails_fit(params) ? digest_blocks(params) : 0;
    if (blocks == 0)
        return 0;
    const size_t longest_seed = sizeof params->oid + ntru_max_message_bytes(params)
                              + salt_bytes(params) + key_prefix_bytes(params);
    const unsigned prefix_blocks =
        longest_seed < SHORTEST_SPILL ? 0 : (unsigned)(longest_seed - SHORTEST_SPILL) / BLOCK_BYTES;
    const unsigned block_cycles =
        params->digest_bytes == SHA1_BYTES ? SVES_SHA1_BLOCK_CYCLES : SVES_SHA256_BLOCK_CYCLES;

    // Hashing pauses while the mask's seed is written back at a cycle a byte, while each
    // generator's last digest is read at two, and while the first block of the seed is gathered.
    const unsigned pauses = 5u * params->digest_bytes + BLOCK_BYTES + PIPELINE_CYCLES;
    return (prefix_blocks + blocks) * block_cycles + pauses;
}
