// Any 28-bit number mod q, five cycles later. Tables stand in for its top four hexadecimal digits,
// so there is no quotient to multiply back, and no Montgomery factor.
`default_nettype none

module ntt_reducer (
    input  wire        clk,
    input  wire [1:0]  modulus,
    input  wire [27:0] number,
    output reg  [13:0] remainder
);
    `include "ntt_moduli.vh"

    wire [14:0] worth[0:3];
    wire [14:0] excess;

    genvar i;
    generate
        for (i = 0; i < 4; i = i + 1) begin : digits
            ntt_residue_table #(.SHIFT(12 + 4 * i)) lookup (
                .modulus(modulus), .digit(number[12+4*i+:4]), .residue(worth[i])
            );
        end
    endgenerate

    reg [14:0] lower, middle, top, outer, inner;
    reg [15:0] sum;     // below 4q + 2^12
    reg [14:0] folded;  // from -q to q - 1. That holds for 3329, as `sum` is below 17,408 there.

    ntt_residue_table #(.SHIFT(12), .NEGATIVE(1)) fold (
        .modulus(modulus), .digit(sum[15:12]), .residue(excess)
    );

    always @(posedge clk) begin
        lower  <= {3'd0, number[11:0]} + worth[0];
        middle <= worth[1] + worth[2];
        top    <= worth[3];

        outer <= lower + top;
        inner <= middle;

        sum       <= {1'b0, outer} + {1'b0, inner};
        folded    <= {3'd0, sum[11:0]} + excess;
        remainder <= folded[13:0] + (folded[14] ? q_of(modulus) : 14'd0);
    end
endmodule

`default_nettype wire
