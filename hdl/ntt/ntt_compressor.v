// Finishes FIPS 203's Compress without dividing, in two cycles. It is given r = 2^d x mod q.
// Then 2^d x = k q + r, and the answer is k, or k + 1 if r is above q / 2. Only k's low d bits are
// wanted, and those are -r / q mod 2^d. As q is 1 mod 256, that is r (q - 1) - r, for d up to 11.
`default_nettype none

module ntt_compressor (
    input  wire        clk,
    input  wire [1:0]  modulus,
    input  wire [13:0] remainder,
    output reg  [10:0] quotient
);
    `include "ntt_moduli.vh"

    wire [13:0] q = q_of(modulus);

    reg [10:0] low_bits;
    reg [2:0]  multiple;  // r (q - 1) / 256
    reg        rounds_up;

    always @(posedge clk) begin
        low_bits  <= remainder[10:0];
        multiple  <= remainder[2:0] * q[10:8];
        rounds_up <= remainder > q >> 1;
        quotient  <= {multiple, 7'd0, rounds_up} - low_bits;
    end
endmodule

`default_nettype wire
