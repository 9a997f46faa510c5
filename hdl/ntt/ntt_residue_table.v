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

    function [64*16-1:0] entries(input integer count);
        integer entry, prime;
        // verilator lint_off WIDTH
        for (entry = 0; entry < count; entry = entry + 1) begin
            prime                 = q_of(entry / 16);
            entries[16*entry+:16] = (entry % 16 << SHIFT) % prime - NEGATIVE * prime;
        end
        // verilator lint_on WIDTH
    endfunction

    localparam [64*16-1:0] ENTRIES = entries(64);

    assign residue = ENTRIES[{modulus, digit, 4'd0}+:15];
endmodule

`default_nettype wire
