// The processor's side of the 64-bit AXI3 port: memory behind fixed latencies.
#pragma once

#include <cstdint>
#include <cstring>
#include <deque>

#include "faults.hpp"

class MemoryPort {
public:
    // Assumed, not measured: about what a Zynq's HP port takes at 100 to 150 MHz.
    static constexpr uint64_t READ_LATENCY = 30, WRITE_LATENCY = 20;

    MemoryPort(uint8_t *memory, uint32_t address, uint32_t bytes, traffic &seen, faults &planned)
        : memory_(memory), address_(address), bytes_(bytes), seen_(seen), planned_(planned) {}

    void reset() {
        reads_.clear();
        writes_.clear();
        responses_.clear();
    }

    // Sets the inputs for the coming clock edge.
    template <class Design> void drive(Design &rtl) {
        const bool awake = !planned_.stall_memory;
        rtl.m_axi_arready = rtl.m_axi_awready = awake;
        rtl.m_axi_wready = awake && !writes_.empty();

        rtl.m_axi_rvalid = awake && is_due(reads_);
        rtl.m_axi_rdata = 0;
        if (rtl.m_axi_rvalid) {
            const Burst &burst = reads_.front();
            if (burst.response == OKAY)
                std::memcpy(&rtl.m_axi_rdata, word_at(burst), WORD_BYTES);
            rtl.m_axi_rresp = burst.response;
            rtl.m_axi_rlast = burst.words == 1;
        }

        rtl.m_axi_bvalid = awake && is_due(responses_);
        if (rtl.m_axi_bvalid)
            rtl.m_axi_bresp = responses_.front().response;
    }

    // Acts on the handshakes of the coming clock edge.
    template <class Design> void sample(const Design &rtl) {
        if (rtl.m_axi_rvalid && rtl.m_axi_rready) {
            seen_.read_words++;
            if (step(reads_.front()))
                reads_.pop_front();
        }
        if (rtl.m_axi_wvalid && rtl.m_axi_wready)
            store(rtl.m_axi_wdata);
        if (rtl.m_axi_bvalid && rtl.m_axi_bready)
            responses_.pop_front();
        if (rtl.m_axi_arvalid && rtl.m_axi_arready) {
            seen_.read_bursts++;
            reads_.push_back(accept(rtl.m_axi_araddr, rtl.m_axi_arlen, planned_.failing_reads));
        }
        if (rtl.m_axi_awvalid && rtl.m_axi_awready) {
            seen_.write_bursts++;
            writes_.push_back(accept(rtl.m_axi_awaddr, rtl.m_axi_awlen, planned_.failing_writes));
        }
    }

private:
    enum Response : uint8_t { OKAY = 0, SLAVE_ERROR = 2, DECODE_ERROR = 3 };
    static constexpr uint32_t WORD_BYTES = 8;

    struct Burst {
        uint32_t address, words;
        Response response;
        uint64_t due;
    };

    Burst accept(uint32_t address, uint32_t length, uint32_t &failing) {
        Burst burst{address, length + 1, OKAY, seen_.cycles + READ_LATENCY};
        if (address < address_ || address - address_ + uint64_t{WORD_BYTES} * burst.words > bytes_)
            burst.response = DECODE_ERROR;
        if (failing) {
            failing--;
            burst.response = SLAVE_ERROR;
        }
        return burst;
    }

    void store(uint64_t word) {
        Burst &burst = writes_.front();
        seen_.write_words++;
        word = with_planned_flip(planned_, word);
        if (burst.response == OKAY)
            std::memcpy(word_at(burst), &word, WORD_BYTES);
        if (step(burst)) {
            burst.due = seen_.cycles + WRITE_LATENCY;
            responses_.push_back(burst);
            writes_.pop_front();
        }
    }

    // Moves on by a word, and says whether that was the burst's last.
    static bool step(Burst &burst) {
        burst.address += WORD_BYTES;
        return --burst.words == 0;
    }

    bool is_due(const std::deque<Burst> &queue) const {
        return !queue.empty() && queue.front().due <= seen_.cycles;
    }

    uint8_t *word_at(const Burst &burst) const { return memory_ + (burst.address - address_); }

    uint8_t *memory_;
    uint32_t address_, bytes_;
    traffic &seen_;
    faults &planned_;
    std::deque<Burst> reads_, writes_, responses_;
};
