// The inverse of trit_encoder: groups of four trits to bytes, a group a cycle. Latency: 3 cycles.
// `invalid` says that since `clear` some pair was (2, 2), which encodes nothing.
`default_nettype none

module trit_decoder (
    input  wire       clk,
    input  wire       clear,
    input  wire       trits_valid,
    input  wire [7:0] trits,
    input  wire       trits_last,
    output wire       byte_valid,
    output wire [7:0] byte_data,
    output wire       done,  // pulse, with the last byte or after it
    output reg        invalid
);
    function [2:0] value(input [3:0] pair);
        value = {pair[1:0], 1'b0} + {1'b0, pair[1:0]} + {1'b0, pair[3:2]};
    endfunction

    reg       bits_valid, bits_last;
    reg [5:0] bits;

    always @(posedge clk) begin
        bits_valid <= trits_valid && !clear;
        bits_last  <= trits_last;
        bits       <= {value(trits[7:4]), value(trits[3:0])};
        if (clear) invalid <= 1'b0;
        else if (trits_valid && ((trits[1] && trits[3]) || (trits[5] && trits[7]))) invalid <= 1'b1;
    end

    bit_packer #(.UNIT(2), .IN_UNITS(3), .FILL_BITS(2)) packer (
        .clk(clk), .reset(clear), .in_valid(bits_valid), .in_data(bits), .in_last(bits_last),
        .out_valid(byte_valid), .out_data(byte_data), .done(done)
    );
endmodule

`default_nettype wire
