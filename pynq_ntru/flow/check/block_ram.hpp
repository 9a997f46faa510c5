// An 18 Kb block RAM in true dual-port mode, 9 or 18 bits wide, without output registers (UG473).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

inline uint64_t gather(const uint8_t *values, const uint32_t *signals, size_t count) {
    uint64_t word = 0;
    for (size_t bit = 0; bit < count; bit++)
        word |= uint64_t{values[signals[bit]]} << bit;
    return word;
}

enum WriteMode { WRITE_FIRST, READ_FIRST, NO_CHANGE };

// Words have 16 bits of data below 2 of parity. The arrays are of signals.
struct BlockRamPort {
    uint32_t read_bytes, write_bytes;  // none if it is not used that way
    WriteMode write_mode;
    uint32_t resets_to;
    uint32_t enable, reset, address[11], data[18], write[6], output[18];
};

struct BlockRam {
    static constexpr size_t BYTES = 2048;

    BlockRamPort ports[2];
    std::vector<uint16_t> bytes;  // of nine bits; empty stands for zeros

    template <class Store> void clock_edge(const uint8_t *values, Store store) {
        bytes.resize(BYTES);
        uint32_t address[2], written[2], word[2];
        for (int p = 0; p < 2; p++) {
            address[p] = uint32_t(gather(values, ports[p].address, 11));
            written[p] = values[ports[p].enable] ? write_mask(values, ports[p]) : 0;
            word[p] = read(address[p], ports[p].read_bytes);
        }
        for (int p = 0; p < 2; p++)
            if (written[p])
                write(address[p], ports[p].write_bytes, gather(values, ports[p].data, 18), written[p]);

        for (int p = 0; p < 2; p++) {
            const BlockRamPort &port = ports[p], &other = ports[!p];
            const bool resets = values[port.reset];
            if (!values[port.enable] || (written[p] && port.write_mode == NO_CHANGE && !resets))
                continue;
            if (written[p] && port.write_mode == WRITE_FIRST)
                word[p] = read(address[p], port.read_bytes);
            // What is read from a place that the other port writes is undefined: make it wrong.
            const uint32_t within = port.read_bytes == 2 || other.write_bytes == 2;
            if (written[!p] && other.write_mode != READ_FIRST && (address[0] ^ address[1]) <= within)
                word[p] = ~word[p];
            for (int bit = 0; bit < 18; bit++)
                store(port.output[bit], (resets ? port.resets_to : word[p]) >> bit & 1);
        }
    }

    static uint32_t write_mask(const uint8_t *values, const BlockRamPort &port) {
        uint32_t mask = uint32_t(gather(values, port.write + 4, 2)) << 16;
        for (int nibble = 0; nibble < 4; nibble++)
            mask |= values[port.write[nibble]] * 0xfu << 4 * nibble;
        return mask;
    }

    static uint32_t byte_of(uint64_t word, uint32_t lane) {
        return (word >> 8 * lane & 0xff) | (word >> (16 + lane) & 1) << 8;
    }

    uint32_t read(uint32_t address, uint32_t count) const {
        uint32_t word = 0;
        for (uint32_t lane = 0; lane < count; lane++) {
            const uint32_t byte = bytes[address / count * count + lane];
            word |= (byte & 0xff) << 8 * lane | byte >> 8 << (16 + lane);
        }
        return word;
    }

    void write(uint32_t address, uint32_t count, uint64_t word, uint32_t mask) {
        for (uint32_t lane = 0; lane < count; lane++) {
            uint16_t &byte = bytes[address / count * count + lane];
            byte = uint16_t((byte & ~byte_of(mask, lane)) | byte_of(word & mask, lane));
        }
    }
};
