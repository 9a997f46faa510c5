// Plays words into ntru_pqc under Verilator, for runs too long for Icarus.
// Arguments: the chance in 100 that a bus stalls in a cycle, and the number of answers to await.
// In: "bus word" for each word to offer, with the buses as P, S and R.
// Out: "bus cycle word" for each word that moves, with D for DO, or L for an answer's last.
#include <cstdint>
#include <deque>
#include <iostream>
#include <map>
#include <random>
#include <string>

#include "Vntru_pqc.h"

namespace {

constexpr uint64_t PATIENCE = 100000;  // cycles in which nothing moves

std::mt19937_64 noise;
std::map<char, std::deque<uint64_t>> waiting;
unsigned stall_percent;
uint64_t cycle, last_moved;

bool stalls() { return noise() % 100 < stall_percent; }

void report(char bus, uint64_t word) {
    std::cout << bus << ' ' << cycle << ' ' << word << '\n';
    last_moved = cycle;
}

template <typename Word> struct Source {
    char bus;
    Word &data;
    uint8_t &valid, &ready;
    bool held = false;

    void drive() {
        valid = held || (!waiting[bus].empty() && !stalls());
        data = static_cast<Word>(valid ? waiting[bus].front() : noise());
    }
    void sample() {
        held = valid && !ready;
        if (valid && ready) {
            report(bus, data);
            waiting[bus].pop_front();
        }
    }
};

}  // namespace

int main(int, char **argv) {
    stall_percent = std::stoul(argv[1]);
    unsigned answers = std::stoul(argv[2]);
    char bus;
    for (uint64_t word; std::cin >> bus >> word;)
        waiting[bus].push_back(word);

    Verilated::randReset(2);  // every register starts as noise
    Verilated::randSeed(1);
    Vntru_pqc core;
    Source<uint64_t> pdi{'P', core.pdi_data, core.pdi_valid, core.pdi_ready};
    Source<uint16_t> sdi{'S', core.sdi_data, core.sdi_valid, core.sdi_ready};
    Source<uint32_t> rdi{'R', core.rdi_data, core.rdi_valid, core.rdi_ready};

    for (; answers > 0 && cycle - last_moved < PATIENCE; cycle++) {
        core.aclk = 0;
        core.aresetn = cycle > 0;
        core.do_ready = !stalls();
        pdi.drive(), sdi.drive(), rdi.drive();
        core.eval();
        if (core.aresetn) {
            pdi.sample(), sdi.sample(), rdi.sample();
            if (!core.do_valid && core.do_data != 0)
                return 2;
            if (core.do_valid && core.do_ready) {
                report(core.do_last ? 'L' : 'D', core.do_data);
                answers -= core.do_last;
            }
        }
        core.aclk = 1;
        core.eval();
    }
    return answers == 0 ? 0 : 1;
}
