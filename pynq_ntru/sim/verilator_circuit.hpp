// The bench's circuit, as Verilator compiled it from the RTL. Works from version 4.038 on.
#pragma once

#include <cstdint>
#include <memory>

#include "Vdesign.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

#ifdef VERILATOR_VERSION_INTEGER
// Verilator finds its settings through the calling thread when it makes, traces or ends a model.
struct Settings : VerilatedContext {
    Settings() { threads(1); }
    void make_current() { Verilated::threadContextp(this); }
};
#else
// Older versions have one set for all models, and ask their user for the time.
struct Settings {
    void make_current() {}
};
double sc_time_stamp() { return 0; }
#endif

class Circuit {
public:
    Circuit() {
        settings_.make_current();
        Verilated::traceEverOn(VM_TRACE);
        // Registers without an initial value start as noise, so that none can be relied on.
        Verilated::randReset(2);
        Verilated::randSeed(1);
    }

    ~Circuit() { discard(); }

    Vdesign &ports() { return *model_; }

    void restart() {
        discard();
        model_ = std::make_unique<Vdesign>();
    }

    void tick(uint64_t cycle) {
        settle(cycle, 0);
        settle(cycle, 1);
    }

    bool trace([[maybe_unused]] const char *path) {
#if VM_TRACE
        settings_.make_current();
        vcd_.reset();
        if (!path)
            return true;
        vcd_ = std::make_unique<VerilatedVcdC>();
        model_->trace(vcd_.get(), 99);
        vcd_->open(path);
        return vcd_->isOpen();
#else
        return false;
#endif
    }

private:
    void discard() {
        trace(nullptr);
        settings_.make_current();
        model_.reset();
    }

    void settle([[maybe_unused]] uint64_t cycle, int clock) {
        model_->aclk = clock;
        model_->eval();
#if VM_TRACE
        if (vcd_)
            vcd_->dump(2 * cycle + clock);
#endif
    }

    Settings settings_;
    std::unique_ptr<Vdesign> model_;
#if VM_TRACE
    std::unique_ptr<VerilatedVcdC> vcd_;
#endif
};
