// Clocks one Verilated design, and plays the processor at its AXI ports.
#include <memory>
#include <mutex>

#include "Vdesign.h"
#include "memory_port.hpp"
#include "ntru_registers.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

struct bench {
    static constexpr int RESET_CYCLES = 16;   // as long as power_on_reset holds it
    static constexpr int ACCESS_LIMIT = 256;  // a broken design must not hang its caller
    static constexpr uint32_t NO_ANSWER = 0xffffffff;

    bench(uint8_t *memory, uint32_t address, uint32_t bytes)
        : port(memory, address, bytes, seen, planned) {
        context.threads(1);
        context.traceEverOn(VM_TRACE);
        // Registers without an initial value start as noise, so that none can be relied on.
        context.randReset(2);
        context.randSeed(1);
        configure();
    }

    ~bench() {
        trace(nullptr);
        // Verilator unregisters a model from the thread's current context.
        Verilated::threadContextp(&context);
        rtl.reset();
    }

    void configure() {
        trace(nullptr);
        Verilated::threadContextp(&context);
        rtl.reset();
        rtl = std::make_unique<Vdesign>(&context);
        rtl->s_axi_awvalid = rtl->s_axi_wvalid = rtl->s_axi_arvalid = 0;
        rtl->s_axi_bready = rtl->s_axi_rready = 1;
        rtl->s_axi_wstrb = 0xf;
        rtl->aresetn = 0;
        for (int cycle = 0; cycle < RESET_CYCLES; cycle++) {
            port.reset();
            tick();
        }
        rtl->aresetn = 1;
    }

    // Every output of a design comes from a register, so it can be read between ticks.
    void tick() {
#if HAS_DMA
        port.drive(*rtl);
        port.sample(*rtl);
#endif
        settle(0);
        settle(1);
        seen.cycles++;
    }

    void settle(int clock) {
        rtl->aclk = clock;
        rtl->eval();
#if VM_TRACE
        if (vcd)
            vcd->dump(2 * seen.cycles + clock);
#endif
    }

    uint32_t read(uint32_t offset) {
        (offset == REG_STATUS ? seen.status_reads : seen.register_reads)++;
        rtl->s_axi_araddr = offset;
        rtl->s_axi_arvalid = 1;
        for (int cycle = 0; cycle < ACCESS_LIMIT; cycle++) {
            const bool taken = rtl->s_axi_arready, answered = rtl->s_axi_rvalid;
            const uint32_t value = rtl->s_axi_rdata;
            tick();
            rtl->s_axi_arvalid &= !taken;
            if (answered)
                return offset >= RESPONSE_WINDOW ? with_planned_flip(planned, value) : value;
        }
        return NO_ANSWER;
    }

    void write(uint32_t offset, uint32_t value) {
        seen.register_writes++;
        rtl->s_axi_awaddr = offset;
        rtl->s_axi_wdata = value;
        rtl->s_axi_awvalid = rtl->s_axi_wvalid = 1;
        for (int cycle = 0; cycle < ACCESS_LIMIT; cycle++) {
            const bool address_taken = rtl->s_axi_awready, data_taken = rtl->s_axi_wready;
            const bool answered = rtl->s_axi_bvalid;
            tick();
            rtl->s_axi_awvalid &= !address_taken;
            rtl->s_axi_wvalid &= !data_taken;
            if (answered)
                return;
        }
    }

    bool trace([[maybe_unused]] const char *path) {
#if VM_TRACE
        vcd.reset();
        if (!path)
            return true;
        vcd = std::make_unique<VerilatedVcdC>();
        rtl->trace(vcd.get(), 99);
        vcd->open(path);
        return vcd->isOpen();
#else
        return false;
#endif
    }

    std::mutex mutex;  // pynq's MMIO may be used while another thread is inside a batch
    traffic seen{};
    faults planned{false, 0, 0, -1};
    MemoryPort port;
    VerilatedContext context;
    std::unique_ptr<Vdesign> rtl;
#if VM_TRACE
    std::unique_ptr<VerilatedVcdC> vcd;
#endif
};

// Holds a bench for one call.
class Held {
public:
    explicit Held(void *opaque) : bench_(static_cast<bench *>(opaque)), guard_(bench_->mutex) {
        Verilated::threadContextp(&bench_->context);
    }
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

bool bench_trace(bench *self, const char *path) { return Held(self)->trace(path); }
