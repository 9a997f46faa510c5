// Hands out a digest a byte at a time, from either end.
//
// The first byte comes 3 cycles after `load`; the others follow every second cycle, or every
// cycle when `fast`. There is no back-pressure: even the slow pace ends before the next digest.
`default_nettype none

module digest_serializer (
    input wire clk,
    input wire reset,
    input wire wipe,

    input wire sha256,     // 32 bytes, else the first 20
    input wire backwards,
    input wire fast,

    input wire         load,
    input wire [255:0] digest,  // first byte in the highest bits

    output reg       byte_valid,
    output reg [7:0] byte_data,
    output reg       byte_last
);
    reg [255:0] held;
    reg [4:0] position;
    reg active, resting;
    reg word_valid, word_last;
    reg [1:0] lane;
    reg [31:0] word;

    wire [4:0] highest = sha256 ? 5'd31 : 5'd19;
    wire at_end = position == (backwards ? 5'd0 : highest);
    wire sending = active && !resting;

    always @(posedge clk) begin
        resting <= sending && !fast;
        if (sending) begin
            position <= backwards ? position - 5'd1 : position + 5'd1;
            if (at_end) active <= 0;
        end
        if (load) begin
            held     <= digest;
            position <= backwards ? highest : 5'd0;
            active   <= 1;
        end

        word_valid <= sending;
        word_last  <= at_end;
        word       <= held[{~position[4:2], 5'd0}+:32];
        lane       <= position[1:0];

        byte_valid <= word_valid;
        byte_last  <= word_last;
        byte_data  <= word[{~lane, 3'd0}+:8];

        if (reset) begin
            active     <= 0;
            word_valid <= 0;
            byte_valid <= 0;
            position   <= 0;
        end
        if (wipe) held <= 0;
    end
endmodule

`default_nettype wire
