// The 12 parameter sets, by OID. The outputs follow `oid` by a cycle.
// A test holds every row to libntru, and every schedule to the `sves` driver's.
`default_nettype none

module pqc_parameter_sets (
    input  wire         clk,
    input  wire [23:0]  oid,           // its first byte highest
    output wire         known,
    output wire [127:0] settings,      // as sves_settings takes them
    output wire [5:0]   salt_bytes,
    output wire [7:0]   max_message,
    output wire [11:0]  packed_bytes   // in a ciphertext, or in h
);
    `include "sves_packets.vh"

    localparam SHA1 = 1'b0, SHA256 = 1'b1;

    function [140:0] row(input [15:0] length, input [15:0] d, input [15:0] dm0, input [7:0] c,
                         input [7:0] digests, input [7:0] salt, input hash, input [15:0] cycles);
        // verilator lint_off UNUSED
        reg [15:0] block_bytes, whole_bytes;
        // verilator lint_on UNUSED
        begin
            block_bytes = length / 16'd2 * 16'd3 / 16'd8;
            whole_bytes = (length * 16'd11 + 16'd7) / 16'd8;

            row = {1'b1, whole_bytes[11:0], 128'd0};
            row[SETTING_N_BIT+:16]            = length;
            row[SETTING_WEIGHT_BIT+:16]       = d + d;
            row[SETTING_MIN_TRITS_BIT+:16]    = dm0;
            row[SETTING_DRAW_LIMIT_BIT+:16]   = (16'd1 << c) / length * length;
            row[SETTING_SCHEDULE_BIT+:16]     = cycles;
            row[SETTING_DRAW_BITS_BIT+:8]     = c;
            row[SETTING_INDEX_DIGESTS_BIT+:8] = digests;
            row[SETTING_SALT_BYTES_BIT+:8]    = salt;
            row[SETTING_MAX_MESSAGE_BIT+:8]   = block_bytes[7:0] - salt - 8'd1;
            row[SETTING_SHA256_BIT]           = hash;
        end
    endfunction

    // Every OID is 00 0x 0y with x and y below 8, so that a bit of the table is one LUT.
    reg         in_range;
    reg [140:0] entry, found;

    always @* begin
        case ({oid[10:8], oid[2:0]})
            // N, d, dm0, c, index digests, bytes of salt, hash, schedule
            6'o24:   entry = row( 401, 113, 113, 11, 32, 14, SHA1,   6093);  // EES401EP1
            6'o33:   entry = row( 449, 134, 134,  9, 31, 16, SHA1,   6008);  // EES449EP1
            6'o25:   entry = row( 541,  49,  49, 12, 15, 14, SHA1,   2948);  // EES541EP1
            6'o34:   entry = row( 613,  55,  55, 11, 16, 16, SHA1,   3203);  // EES613EP1
            6'o26:   entry = row( 659,  38,  38, 11, 11, 14, SHA1,   2353);  // EES659EP1
            6'o53:   entry = row( 677, 157, 157, 11, 27, 24, SHA256, 3824);  // EES677EP1
            6'o35:   entry = row( 761,  42,  42, 12, 13, 16, SHA1,   2778);  // EES761EP1
            6'o54:   entry = row( 887,  81,  81, 10, 13, 24, SHA256, 2396);  // EES887EP1
            6'o55:   entry = row(1087,  63,  63, 13, 13, 24, SHA256, 2328);  // EES1087EP1
            6'o63:   entry = row(1087, 120, 120, 13, 25, 32, SHA256, 3552);  // EES1087EP2
            6'o64:   entry = row(1171, 106, 106, 12, 20, 32, SHA256, 3348);  // EES1171EP1
            6'o65:   entry = row(1499,  79,  79, 13, 17, 32, SHA256, 2940);  // EES1499EP1
            default: entry = 0;
        endcase
    end

    always @(posedge clk) begin
        in_range <= (oid & ~24'h000707) == 0;
        found    <= entry;
    end

    assign known        = in_range && found[140];
    assign packed_bytes = found[139:128];
    assign settings     = found[127:0];
    assign salt_bytes   = settings[SETTING_SALT_BYTES_BIT+:6];
    assign max_message  = settings[SETTING_MAX_MESSAGE_BIT+:8];
endmodule

`default_nettype wire
