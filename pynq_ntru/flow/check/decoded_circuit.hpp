// The bench's circuit, as decoded from a bitstream. interpreter.py writes its tables.
// Only gates whose inputs have changed are evaluated, in an order that needs one pass.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "block_ram.hpp"

// A signal's number is that of the gate that drives it. State is a gate with no inputs.
struct Gate {
    uint64_t table;
    uint32_t inputs[6];  // signal 0 is low
};
struct Register {
    uint32_t output, next;
};
// Its contents are the table of its output's gate.
struct LutRam {
    uint32_t output, write, data, address[5];
};

#include "tables.inc"

struct Ports {
#define DECLARE(name, ...) uint64_t name = 0;
    FABRIC_INPUTS(DECLARE)
    FABRIC_OUTPUTS(DECLARE)
    bool aresetn = false;  // the fabric makes its own
};

class Circuit {
public:
    Circuit() : loads_(SIGNALS) {
        for (uint32_t gate = 0; gate < SIGNALS; gate++)
            for (uint32_t pin = 0; pin < 6; pin++)
                if (GATES[gate].inputs[pin])
                    loads_[GATES[gate].inputs[pin]].push_back({gate, uint8_t(1 << pin)});
    }

    Ports &ports() { return ports_; }

    void restart() {
        values_.assign(SIGNALS, 0);
        rows_.assign(SIGNALS, 0);
        changed_.assign((SIGNALS + 63) / 64, 0);
        tables_.resize(SIGNALS);
        for (uint32_t gate = 0; gate < SIGNALS; gate++)
            set_table(gate, GATES[gate].table);
        block_rams_.assign(BLOCK_RAMS.begin(), BLOCK_RAMS.end());
        settle();
    }

    void tick(uint64_t) {
#define DRIVE(name, ...) drive(ports_.name, {__VA_ARGS__});
        FABRIC_INPUTS(DRIVE)
        settle();
        clock_edge();
        settle();
#define SAMPLE(name, ...) ports_.name = word({__VA_ARGS__});
        FABRIC_OUTPUTS(SAMPLE)
    }

    bool trace(const char *) { return false; }

private:
    struct Load {
        uint32_t gate;
        uint8_t pin_mask;
    };

    void mark(uint32_t gate) { changed_[gate / 64] |= uint64_t{1} << gate % 64; }

    void set_table(uint32_t gate, uint64_t table) {
        tables_[gate] = table;
        mark(gate);
    }

    // Takes effect in settle(), so that all elements see the values from before the edge.
    void store(uint32_t signal, bool value) {
        if (signal && values_[signal] != value)
            set_table(signal, value);
    }

    void drive(uint64_t value, std::initializer_list<uint32_t> signals) {
        for (uint32_t signal : signals) {
            store(signal, value & 1);
            value >>= 1;
        }
    }

    uint64_t word(std::initializer_list<uint32_t> signals) const {
        return gather(values_.data(), signals.begin(), signals.size());
    }

    void settle() {
        for (size_t group = 0; group < changed_.size(); group++)
            while (const uint64_t waiting = changed_[group]) {
                const uint32_t gate = uint32_t(64 * group + __builtin_ctzll(waiting));
                changed_[group] &= waiting - 1;
                if ((tables_[gate] >> rows_[gate] & 1) == values_[gate])
                    continue;
                values_[gate] ^= 1;
                for (const Load &load : loads_[gate]) {
                    rows_[load.gate] ^= load.pin_mask;
                    mark(load.gate);
                }
            }
    }

    void clock_edge() {
        const uint8_t *values = values_.data();
        for (const Register &each : REGISTERS)
            store(each.output, values[each.next]);
        for (const LutRam &ram : LUT_RAMS)
            if (values[ram.write]) {
                const uint64_t bit = uint64_t{1} << gather(values, ram.address, 5);
                const uint64_t table = tables_[ram.output];
                set_table(ram.output, values[ram.data] ? table | bit : table & ~bit);
            }
        for (BlockRam &ram : block_rams_)
            ram.clock_edge(values, [this](uint32_t signal, bool value) { store(signal, value); });
    }

    Ports ports_;
    std::vector<std::vector<Load>> loads_;
    std::vector<uint8_t> values_, rows_;  // each gate's output, and what its inputs spell
    std::vector<uint64_t> tables_, changed_;
    std::vector<BlockRam> block_rams_;
};
