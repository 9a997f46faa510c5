// Forward, (a + bw, a - bw). Inverse, (a + b, (a - b)w). All mod q, in 14 cycles. The adders before
// the multiplier serve the inverse and those after it the forward; the idle pair is given zeros.
`default_nettype none

module mlkem_butterfly (
    input  wire        clk,
    input  wire        inverse,        // with a and b
    input  wire        inverse_later,  // the same, 12 cycles on
    input  wire [11:0] a,
    input  wire [11:0] b,
    input  wire [11:0] w,              // 2 cycles after a and b
    output wire [11:0] first,
    output wire [11:0] second
);
    wire [11:0] kept, factor, kept_later, turned;
    wire [23:0] product;

    mlkem_adder early_sum (
        .clk(clk), .subtract(1'b0), .a(a), .b(inverse ? b : 12'd0), .result(kept)
    );
    mlkem_adder early_difference (
        .clk(clk), .subtract(1'b1), .a(b), .b(inverse ? a : 12'd0), .result(factor)
    );

    mlkem_multiplier multiplier (.clk(clk), .a(w), .b(factor), .product(product));
    mlkem_reducer reducer (.clk(clk), .value(product), .residue(turned));
    mlkem_delay #(.CYCLES(10)) beside (.clk(clk), .d(kept), .q(kept_later));

    mlkem_adder late_sum (
        .clk(clk), .subtract(1'b0), .a(kept_later), .b(inverse_later ? 12'd0 : turned),
        .result(first)
    );
    mlkem_adder late_difference (
        .clk(clk), .subtract(1'b1), .a(inverse_later ? 12'd0 : kept_later), .b(turned),
        .result(second)
    );
endmodule

`default_nettype wire
