// The simulator's interface. cffi reads this file too, so it holds declarations and nothing else.

// What has crossed the buses.
struct traffic {
    uint64_t cycles;
    uint64_t register_reads, status_reads, register_writes;  // the first leaves out the second
    uint64_t read_bursts, read_words, write_bursts, write_words;
};

// What is to go wrong.
struct faults {
    bool stall_memory;        // the memory port accepts and answers nothing
    uint32_t failing_reads;   // so many of the next bursts get a bus error
    uint32_t failing_writes;
    int64_t flip_result_bit;  // counted over the response words to come; negative for none
};

struct bench;

// The fabric sees `memory` at `memory_address`, and gets a decode error anywhere else.
struct bench *bench_create(uint8_t *memory, uint32_t memory_address, uint32_t memory_bytes);
void bench_destroy(struct bench *bench);

// Configures the fabric afresh, as a download does.
void bench_reconfigure(struct bench *bench);

// One AXI4-Lite access each. The clock runs only during these.
uint32_t bench_read(void *bench, uint32_t offset);
void bench_write(void *bench, uint32_t offset, uint32_t value);

struct traffic *bench_traffic(struct bench *bench);
struct faults *bench_faults(struct bench *bench);

// Starts a VCD file, or ends it if `path` is NULL. Returns false if the build cannot trace.
bool bench_trace(struct bench *bench, const char *path);
