// a b mod q for any two 14-bit numbers, twelve cycles later and one in every cycle, in LUTs.
// `modulus` is a code from ntt_moduli.vh, and must hold still meanwhile.
`default_nettype none

module modular_multiplier (
    input  wire        clk,
    input  wire [1:0]  modulus,
    input  wire [13:0] a,
    input  wire [13:0] b,
    output wire [13:0] product
);
    wire [27:0] whole;

    ntt_integer_multiplier multiplier (.clk(clk), .a(a), .b(b), .product(whole));

    ntt_reducer reducer (.clk(clk), .modulus(modulus), .number(whole), .remainder(product));
endmodule

`default_nettype wire
