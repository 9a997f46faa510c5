#include "../kem/check_word.h"
#include "api.h"
#include "mlkem_packets.h"

#define FRAME_WORDS 2  // a header and a check word, or a check word and a trailer

// More than a record of any kind takes. It keeps transfers short, and sets their timeout.
#define RECORD_CYCLES 7000

static const unsigned COMMANDS[KEM_OPERATIONS] = {
    [KEM_GENERATE] = MLKEM_GENERATE,
    [KEM_ENCAPSULATE] = MLKEM_ENCAPSULATE,
    [KEM_DECAPSULATE] = MLKEM_DECAPSULATE,
};

struct packet {
    unsigned command, rank;
    size_t records;
    const uint8_t *inputs;
    size_t input_words;  // of each record, as are the next; both are multiples of four
    size_t result_words;
    uint8_t *results;
};

// Each word crosses to or from the uncached buffers once, and is summed in ordinary memory.
static enum status exchange(struct fabric *fabric, const struct packet *packet) {
    const size_t sent = packet->records * packet->input_words;
    const size_t received = packet->records * packet->result_words;
    if (sent + FRAME_WORDS > fabric->buffer_words)
        return STATUS_TOO_LARGE;
    const uint64_t header = (uint64_t)MLKEM_MAGIC << MLKEM_MAGIC_BIT
                          | packet->records << MLKEM_RECORDS_BIT | packet->rank << MLKEM_RANK_BIT
                          | packet->command << MLKEM_COMMAND_BIT;
    fabric->request[0] = header;
    memcpy(fabric->request + 1, packet->inputs, 8 * sent);
    fabric->request[1 + sent] = cursor_rotate(check_word_add(header, packet->inputs, sent));

    const enum status status = fabric_exchange(fabric, sent + FRAME_WORDS, received + FRAME_WORDS,
                                               packet->records * RECORD_CYCLES);
    if (status != STATUS_OK)
        return status;
    memcpy(packet->results, fabric->response, 8 * received);
    const uint64_t sum = check_word_add(0, packet->results, received);
    return check_word_agrees(fabric->response[received], sum) ? STATUS_OK : STATUS_WRONG_RESULT;
}

// The engine keeps one public key and one private key.
static enum status load_key(const struct kem_job *job) {
    const struct kem_scheme *scheme = job->scheme;
    const bool is_private = job->operation == KEM_DECAPSULATE;
    uint64_t *held = &job->link->held[is_private];
    if (*held == job->key->serial)
        return STATUS_OK;
    const struct packet packet = {
        .command = is_private ? MLKEM_LOAD_PRIVATE : MLKEM_LOAD_PUBLIC,
        .rank = scheme->variant,
        .records = 1,
        .inputs = job->key->bytes,
        .input_words = (is_private ? scheme->private_bytes : scheme->public_bytes) / 8,
        .results = job->results,
    };
    const enum status status = exchange(job->link->fabric, &packet);
    *held = status == STATUS_OK ? job->key->serial : 0;
    return status;
}

static size_t records_in_a_transfer(const struct fabric *fabric, const struct packet *packet) {
    const size_t words =
        packet->input_words > packet->result_words ? packet->input_words : packet->result_words;
    const size_t by_room = (fabric->buffer_words - FRAME_WORDS) / words;
    const size_t by_time = FABRIC_TRANSFER_CYCLES / RECORD_CYCLES;
    return by_room < by_time ? by_room : by_time;
}

enum status mlkem_run(const struct kem_job *job) {
    struct fabric *fabric = job->link->fabric;
    struct packet packet = {
        .command = COMMANDS[job->operation],
        .rank = job->scheme->variant,
        .inputs = job->inputs,
        .input_words = kem_input_bytes(job->scheme, job->operation) / 8,
        .result_words = kem_result_bytes(job->scheme, job->operation) / 8,
        .results = job->results,
    };
    // A single call is spared the division, for which a Cortex-A9 has no instruction.
    const size_t most = job->count > 1 ? records_in_a_transfer(fabric, &packet) : 1;
    if (most == 0)
        return STATUS_TOO_LARGE;
    enum status status = job->key && job->count ? load_key(job) : STATUS_OK;
    for (size_t left = job->count; left && status == STATUS_OK; left -= packet.records) {
        if (left < job->count && caller_interrupts(fabric->caller))
            return STATUS_INTERRUPTED;
        packet.records = left < most ? left : most;
        status = exchange(fabric, &packet);
        packet.inputs += 8 * packet.records * packet.input_words;
        packet.results += 8 * packet.records * packet.result_words;
    }
    return status;
}
