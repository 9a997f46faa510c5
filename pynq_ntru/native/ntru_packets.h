// Generated from pynq_ntru/hardware/packets.py by `make headers`.
#pragma once

#define MIN_N 0x2u
#define MAX_N 0x600u
#define PACKET_MAGIC 0x4e54u
#define HEADER_LOAD_BIT 0
#define HEADER_MULTIPLY_BIT 1
#define HEADER_SLOT_BIT 8
#define HEADER_N_BIT 16
#define HEADER_WEIGHT_BIT 32
#define HEADER_MAGIC_BIT 48
#define INDEX_NEGATIVE_BIT 15
#define REFUSAL_NONE 0x0u
#define REFUSAL_BAD_HEADER 0x1u
#define REFUSAL_NO_OPERAND 0x2u
#define REFUSAL_TOO_SHORT 0x3u
#define REFUSAL_TOO_LONG 0x4u
#define REFUSAL_BAD_INDEX 0x5u
#define REFUSAL_PARTIAL_WORD 0x6u
