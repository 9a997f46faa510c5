// The parameter set, as two words of a key packet give it, and the sizes that follow from it.
// `usable` and those sizes settle three cycles after a write.
`default_nettype none

module sves_settings (
    input  wire        clk,
    input  wire        reset,
    input  wire        write,
    input  wire        second_word,
    input  wire [63:0] word,

    output wire [10:0] n,
    output wire [9:0]  weight,         // nonzero coefficients of a key or a blinding polynomial
    output wire [10:0] min_trits,      // dm0
    output wire [13:0] draw_limit,
    output wire [15:0] schedule,       // cycles that a decryption allows for mask and indices
    output wire [3:0]  draw_bits,      // c
    output wire [7:0]  index_digests,  // before libntru refills
    output wire [5:0]  salt_bytes,
    output wire [7:0]  max_message,
    output wire        sha256,

    output wire [8:0]  last_group,     // of four coefficients
    output wire [3:0]  last_lanes,     // which of its lanes are below N
    output reg  [5:0]  last_row,       // of the padded message, in 64-bit words
    output reg         usable
);
    `include "multiplier_packets.vh"
    `include "sves_packets.vh"

    // verilator lint_off UNUSED
    reg [127:0] settings;
    reg [11:0]  last_message_bit;
    // verilator lint_on UNUSED

    assign n             = settings[SETTING_N_BIT+:11];
    assign weight        = settings[SETTING_WEIGHT_BIT+:10];
    assign min_trits     = settings[SETTING_MIN_TRITS_BIT+:11];
    assign draw_limit    = settings[SETTING_DRAW_LIMIT_BIT+:14];
    assign schedule      = settings[SETTING_SCHEDULE_BIT+:16];
    assign draw_bits     = settings[SETTING_DRAW_BITS_BIT+:4];
    assign index_digests = settings[SETTING_INDEX_DIGESTS_BIT+:8];
    assign salt_bytes    = settings[SETTING_SALT_BYTES_BIT+:6];
    assign max_message   = settings[SETTING_MAX_MESSAGE_BIT+:8];
    assign sha256        = settings[SETTING_SHA256_BIT];

    // N is odd, so the last group has one coefficient or three.
    assign last_group = n[10:2];
    assign last_lanes = {1'b0, n[1], n[1], 1'b1};

    always @(posedge clk) begin
        if (reset) settings <= 0;
        else if (write && second_word) settings[127:64] <= word;
        else if (write) settings[63:0] <= word;

        last_message_bit <= {1'b0, last_group, 2'b11} + {2'd0, last_group, 1'b1} + 12'd1;
        last_row         <= last_message_bit[11:6];
        usable           <= n[0] && n >= SVES_MIN_N[10:0] && n < MAX_N[10:0] && weight != 0
                         && draw_bits >= 4'd9 && draw_bits <= 4'd13;
    end
endmodule

`default_nettype wire
