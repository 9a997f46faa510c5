// Generated from pynq_ntru/hardware/sves_packets.py by `make headers`.
// verilator lint_off UNUSEDPARAM
localparam [15:0] SVES_MAGIC = 16'h5356;
localparam integer SVES_COMMAND_BIT = 0;
localparam integer SVES_RECORDS_BIT = 16;
localparam integer SVES_SALTS_BIT = 32;
localparam integer SVES_MAGIC_BIT = 48;
localparam integer SETTING_N_BIT = 0;
localparam integer SETTING_WEIGHT_BIT = 16;
localparam integer SETTING_MIN_TRITS_BIT = 32;
localparam integer SETTING_DRAW_LIMIT_BIT = 48;
localparam integer SETTING_SCHEDULE_BIT = 64;
localparam integer SETTING_DRAW_BITS_BIT = 80;
localparam integer SETTING_INDEX_DIGESTS_BIT = 88;
localparam integer SETTING_SALT_BYTES_BIT = 96;
localparam integer SETTING_MAX_MESSAGE_BIT = 104;
localparam integer SETTING_SHA256_BIT = 112;
localparam integer SVES_MIN_N = 65;
localparam integer SVES_SALT_WORDS = 4;
localparam integer SVES_MAX_SALTS = 256;
localparam integer SVES_STORE_WORDS = 64;
localparam integer SVES_PREFIX_ADDRESS = 384;
localparam integer SVES_OID_ADDRESS = 416;
localparam integer SVES_SHA1_BLOCK_CYCLES = 85;
localparam integer SVES_SHA256_BLOCK_CYCLES = 68;
localparam [1:0] COMMAND_LOAD_PUBLIC = 2'h0;
localparam [1:0] COMMAND_LOAD_PAIR = 2'h1;
localparam [1:0] COMMAND_ENCRYPT = 2'h2;
localparam [1:0] COMMAND_DECRYPT = 2'h3;
localparam [7:0] REFUSAL_NO_KEY = 8'h10;
localparam [7:0] REFUSAL_BAD_SETTINGS = 8'h11;
localparam [7:0] REFUSAL_BAD_CHECKSUM = 8'h12;
// verilator lint_on UNUSEDPARAM
