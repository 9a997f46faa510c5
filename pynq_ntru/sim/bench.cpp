// Clocks one circuit, and plays the processor at its AXI ports.
//
// The header that -DCIRCUIT=name.hpp names defines a class Circuit, with:
//   ports()      a struct of integers: aresetn, s_axi_*, and with -DHAS_DMA=1 m_axi_*
//   restart()    forgets all state, as a download does; comes before any other call
//   tick(cycle)  takes the inputs through one rising edge, and sets the outputs
//   trace(path)  is bench_trace
#include <mutex>

#include "memory_port.hpp"
#include "registers.h"

#define QUOTED(name) #name
#define HEADER(name) QUOTED(name)
#include HEADER(CIRCUIT)

struct bench {
    static constexpr int RESET_CYCLES = 16;   // as long as power_on_reset holds it
    static constexpr int ACCESS_LIMIT = 256;  // a broken design must not hang its caller
    static constexpr uint32_t NO_ANSWER = 0xffffffff;

    bench(uint8_t *memory, uint32_t address, uint32_t bytes)
        : port(memory, address, bytes, seen, planned) {
        configure();
    }

    void configure() {
        circuit.restart();
        auto &pins = circuit.ports();
        pins.s_axi_awvalid = pins.s_axi_wvalid = pins.s_axi_arvalid = 0;
        pins.s_axi_bready = pins.s_axi_rready = 1;
        pins.s_axi_wstrb = 0xf;
        pins.aresetn = 0;
        for (int cycle = 0; cycle < RESET_CYCLES; cycle++) {
            port.reset();
            tick();
        }
        pins.aresetn = 1;
    }

    // Every output of a design comes from a register, so it can be read between ticks.
    void tick() {
#if HAS_DMA
        port.drive(circuit.ports());
        port.sample(circuit.ports());
#endif
        circuit.tick(seen.cycles++);
    }

    uint32_t read(uint32_t offset) {
        (offset == REG_STATUS ? seen.status_reads : seen.register_reads)++;
        auto &pins = circuit.ports();
        pins.s_axi_araddr = offset;
        pins.s_axi_arvalid = 1;
        for (int cycle = 0; cycle < ACCESS_LIMIT; cycle++) {
            const bool taken = pins.s_axi_arready, answered = pins.s_axi_rvalid;
            const uint32_t value = pins.s_axi_rdata;
            tick();
            pins.s_axi_arvalid &= !taken;
            if (answered)
                return offset >= RESPONSE_WINDOW ? with_planned_flip(planned, value) : value;
        }
        return NO_ANSWER;
    }

    void write(uint32_t offset, uint32_t value) {
        seen.register_writes++;
        auto &pins = circuit.ports();
        pins.s_axi_awaddr = offset;
        pins.s_axi_wdata = value;
        pins.s_axi_awvalid = pins.s_axi_wvalid = 1;
        for (int cycle = 0; cycle < ACCESS_LIMIT; cycle++) {
            const bool address_taken = pins.s_axi_awready, data_taken = pins.s_axi_wready;
            const bool answered = pins.s_axi_bvalid;
            tick();
            pins.s_axi_awvalid &= !address_taken;
            pins.s_axi_wvalid &= !data_taken;
            if (answered)
                return;
        }
    }

    std::mutex mutex;  // pynq's MMIO may be used while another thread is inside a batch
    traffic seen{};
    faults planned{false, 0, 0, -1};
    MemoryPort port;
    Circuit circuit;
};

// Holds a bench for one call.
class Held {
public:
    explicit Held(void *opaque) : bench_(static_cast<bench *>(opaque)), guard_(bench_->mutex) {}
    bench *operator->() const { return bench_; }

private:
    bench *bench_;
    std::lock_guard<std::mutex> guard_;
};

bench *bench_create(uint8_t *memory, uint32_t address, uint32_t bytes) {
    return new bench(memory, address, bytes);
}

void bench_destroy(bench *self) { delete self; }

void bench_reconfigure(bench *self) { Held(self)->configure(); }

uint32_t bench_read(void *self, uint32_t offset) { return Held(self)->read(offset); }

void bench_write(void *self, uint32_t offset, uint32_t value) { Held(self)->write(offset, value); }

traffic *bench_traffic(bench *self) { return &self->seen; }

faults *bench_faults(bench *self) { return &self->planned; }

bool bench_trace(bench *self, const char *path) { return Held(self)->circuit.trace(path); }
