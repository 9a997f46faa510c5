// The moduli, by the two-bit code that chooses one at run time. Each is 1 mod 256.
// verilator lint_off UNUSED
localparam [1:0] MODULUS_3329 = 2'd0, MODULUS_7681 = 2'd1, MODULUS_12289 = 2'd2;
// verilator lint_on UNUSED

// verilator lint_off VARHIDDEN
function [13:0] q_of(input [1:0] code);
    q_of = code[1] ? 14'd12289 : code[0] ? 14'd7681 : 14'd3329;
endfunction
// verilator lint_on VARHIDDEN
