// {high, low} = a * b + n * q + addend, a new one in each cycle, from four tiles of half the width.
// With a and n in cycle 0, it takes b and q in cycle 1 and the addend in cycle 2 + log2(M).
// The result shows three cycles after that. No adder is much wider than a limb.
`default_nettype none

module limb_multiplier #(
    parameter integer M = 64  // bits in a limb
) (
    input  wire         clk,
    input  wire [M-1:0] a,
    input  wire [M-1:0] n,
    input  wire [M-1:0] b,
    input  wire [M-1:0] q,
    input  wire [M:0]   addend,
    output reg  [M-1:0] low,
    output reg  [M:0]   high
);
    localparam integer HALF = M / 2;

    genvar column, row;
    generate
        for (column = 0; column < 2; column = column + 1) begin : columns
            reg [HALF-1:0] half_a, half_n;
            reg [HALF:0]   both;

            always @(posedge clk) begin
                half_a <= a[HALF*column+:HALF];
                half_n <= n[HALF*column+:HALF];
                both   <= {1'b0, a[HALF*column+:HALF]} + {1'b0, n[HALF*column+:HALF]};
            end

            for (row = 0; row < 2; row = row + 1) begin : rows
                wire [M:0] product;

                product_tile #(.WIDTH(HALF)) tile (
                    .clk(clk), .a(half_a), .n(half_n), .a_plus_n(both),
                    .b(b[HALF*row+:HALF]), .q(q[HALF*row+:HALF]), .product(product)
                );
            end
        end
    endgenerate

    // The bottom, the middle and the top each start half a limb above the last.
    reg [M+1:0]    bottom_1, middle_1;
    reg [M:0]      top_1, top_2;
    reg [HALF-1:0] bottom_2;
    reg [M+2:0]    middle_2;

    always @(posedge clk) begin
        bottom_1 <= {1'b0, columns[0].rows[0].product} + {1'b0, addend};
        middle_1 <= {1'b0, columns[0].rows[1].product} + {1'b0, columns[1].rows[0].product};
        top_1    <= columns[1].rows[1].product;

        bottom_2 <= bottom_1[HALF-1:0];
        middle_2 <= {1'b0, middle_1} + {{HALF + 1{1'b0}}, bottom_1[M+1:HALF]};
        top_2    <= top_1;

        low  <= {middle_2[HALF-1:0], bottom_2};
        high <= top_2 + {{HALF - 2{1'b0}}, middle_2[M+2:HALF]};
    end
endmodule

`default_nettype wire
