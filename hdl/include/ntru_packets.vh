// Generated from pynq_ntru/hardware/packets.py by `make headers`.
// verilator lint_off UNUSEDPARAM
localparam [15:0] MIN_N = 16'h2;
localparam [15:0] MAX_N = 16'h600;
localparam [15:0] PACKET_MAGIC = 16'h4e54;
localparam integer HEADER_LOAD_BIT = 0;
localparam integer HEADER_MULTIPLY_BIT = 1;
localparam integer HEADER_SLOT_BIT = 8;
localparam integer HEADER_N_BIT = 16;
localparam integer HEADER_WEIGHT_BIT = 32;
localparam integer HEADER_MAGIC_BIT = 48;
localparam integer INDEX_NEGATIVE_BIT = 15;
localparam [7:0] REFUSAL_NONE = 8'h0;
localparam [7:0] REFUSAL_BAD_HEADER = 8'h1;
localparam [7:0] REFUSAL_NO_OPERAND = 8'h2;
localparam [7:0] REFUSAL_TOO_SHORT = 8'h3;
localparam [7:0] REFUSAL_TOO_LONG = 8'h4;
localparam [7:0] REFUSAL_BAD_INDEX = 8'h5;
localparam [7:0] REFUSAL_PARTIAL_WORD = 8'h6;
// verilator lint_on UNUSEDPARAM
