// What four bits of a number are worth mod q: digit * 2^SHIFT mod q, less q if NEGATIVE.
// Each bit of that is one LUT.
`default_nettype none

module ntt_residue_table #(
    parameter integer SHIFT    = 12,
    parameter integer NEGATIVE = 0
) (
    input  wire [1:0]  modulus,
    input  wire [3:0]  digit,
    output wire [14:0] residue  // in two's complement
);
    `include "ntt_moduli.vh"

    function [63:0] column(input integer position);
        integer entry, prime, value;
        for (entry = 0; entry < 64; entry = entry + 1) begin
            prime         = {18'd0, q_of(entry[5:4])};
            value         = (entry % 16 << SHIFT) % prime - NEGATIVE * prime;
            column[entry] = (value >> position) % 2 != 0;
        end
    endfunction

    genvar i;
    generate
        for (i = 0; i < 15; i = i + 1) begin : columns
            localparam [63:0] COLUMN = column(i);
            assign residue[i] = COLUMN[{modulus, digit}];
        end
    endgenerate
endmodule

`default_nettype wire
