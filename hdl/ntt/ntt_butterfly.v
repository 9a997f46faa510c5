// One butterfly in every cycle, mod q. `w` comes a cycle after x and y, and the results 17 after.
//
//                                     sum               difference
//     Cooley-Tukey                    x + y w           x - y w
//     Gentleman-Sande, if `inverse`   w (y - x) / 2     (x + y) / 2
//
// Halving in every stage gives the inverse transform its factor of 1/n. x and y are below q.
`default_nettype none

module ntt_butterfly (
    input  wire        clk,
    input  wire [1:0]  modulus,  // these two hold still while it works
    input  wire        inverse,
    input  wire [13:0] x,
    input  wire [13:0] y,
    input  wire [13:0] w,
    output wire [13:0] sum,
    output wire [13:0] difference
);
    `include "ntt_moduli.vh"

    wire [1:0] adders_modulus, multipliers_modulus;
    wire       early_inverse, late_inverse;

    fanout_register #(.WIDTH(6)) settings (
        .clk(clk), .d({{2{modulus}}, {2{inverse}}}),
        .q({adders_modulus, multipliers_modulus, early_inverse, late_inverse})
    );

    wire [13:0] q = q_of(adders_modulus);

    // Cycles 1 to 3: what is to be multiplied.
    wire [13:0] gap, waiting_x, waiting_w;
    reg  [13:0] factor;

    ntt_adder #(.SUBTRACT(1)) y_less_x (
        .clk(clk), .q(q), .a(y), .b(early_inverse ? x : 14'd0), .result(gap)
    );

    wire [13:0] one_half = q >> 1 | 14'd1;  // (q + 1) / 2

    always @(posedge clk)
        factor <= (early_inverse ? gap >> 1 : gap) + (early_inverse && gap[0] ? one_half : 14'd0);

    delay_line #(.WIDTH(14), .CYCLES(3)) x_wait (.clk(clk), .reset(1'b0), .d(x), .q(waiting_x));
    delay_line #(.WIDTH(14), .CYCLES(2)) w_wait (.clk(clk), .reset(1'b0), .d(w), .q(waiting_w));

    // Cycles 4 to 15: the product. Beside it travels x, or x + (y - x) / 2.
    wire [13:0] product, mean, arriving;
    reg  [13:0] minuend, addend;

    modular_multiplier multiplier (
        .clk(clk), .modulus(multipliers_modulus), .a(waiting_w), .b(factor), .product(product)
    );

    ntt_adder midpoint (
        .clk(clk), .q(q), .a(waiting_x), .b(early_inverse ? factor : 14'd0), .result(mean)
    );

    delay_line #(.WIDTH(14), .CYCLES(9)) bypass (.clk(clk), .reset(1'b0), .d(mean), .q(arriving));

    always @(posedge clk) begin
        minuend <= arriving;
        addend  <= late_inverse ? 14'd0 : arriving;
    end

    // Cycles 16 and 17.
    ntt_adder add (.clk(clk), .q(q), .a(addend), .b(product), .result(sum));

    ntt_adder #(.SUBTRACT(1)) subtract (
        .clk(clk), .q(q), .a(minuend), .b(late_inverse ? 14'd0 : product), .result(difference)
    );
endmodule

`default_nettype wire
