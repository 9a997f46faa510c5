// Gives the scheme what it needs beside h: after `start` the settings and the OID, and then,
// while the scheme itself reads h, a copy of h's first words for the seed.
`default_nettype none

module pqc_public_key_writer (
    input  wire         clk,
    input  wire         reset,
    input  wire         start,
    input  wire [127:0] settings,
    input  wire [23:0]  oid,
    output reg          load_public,  // pulse
    input  wire         word_taken,   // by the scheme
    input  wire [63:0]  word,
    output wire         write_setting,
    output wire         write_store,
    output reg  [5:0]   row,
    output wire [63:0]  data
);
    `include "sves_packets.vh"

    localparam [5:0] PREFIX_ROW      = SVES_PREFIX_ADDRESS[8:3],
                     LAST_PREFIX_ROW = PREFIX_ROW + SVES_SALT_WORDS[5:0] - 6'd1,
                     OID_ROW         = SVES_OID_ADDRESS[8:3];

    reg first_setting, second_setting, naming, copying;

    assign write_setting = first_setting || second_setting;
    assign write_store   = naming || (copying && word_taken);
    assign data          = first_setting ? settings[63:0] : second_setting ? settings[127:64]
                         : naming ? {40'd0, oid[7:0], oid[15:8], oid[23:16]} : word;

    always @(posedge clk) begin
        first_setting  <= start && !reset;
        second_setting <= first_setting;
        naming         <= second_setting;
        load_public    <= naming;

        if (start || reset) row <= 6'd0;
        else if (second_setting) row <= OID_ROW;
        else if (naming) row <= PREFIX_ROW;
        else if (first_setting || write_store) row <= row + 1'b1;

        if (reset || (word_taken && row == LAST_PREFIX_ROW)) copying <= 1'b0;
        else if (naming) copying <= 1'b1;
    end
endmodule

`default_nettype wire
