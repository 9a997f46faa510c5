// a * b + n * q, for numbers of WIDTH bits, in 2 + log2(WIDTH) cycles and a new one in each.
// Bit k of b and bit k of q choose row k from 0, a, n and a + n. So the two products share their
// rows, at one LUT a bit, and one tree of short adders sums them.
`default_nettype none

module product_tile #(
    parameter integer WIDTH = 32  // a power of two
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] a,
    input  wire [WIDTH-1:0] n,
    input  wire [WIDTH:0]   a_plus_n,
    input  wire [WIDTH-1:0] b,
    input  wire [WIDTH-1:0] q,
    output wire [2*WIDTH:0] product
);
    localparam integer LEVELS = $clog2(WIDTH);

    // Each bit of these reaches a whole row or column, so every tile has its own.
    wire [WIDTH-1:0] own_a, own_n, own_b, own_q;
    wire [WIDTH:0]   own_both;

    fanout_register #(.WIDTH(WIDTH))     copy_a    (.clk(clk), .d(a), .q(own_a));
    fanout_register #(.WIDTH(WIDTH))     copy_n    (.clk(clk), .d(n), .q(own_n));
    fanout_register #(.WIDTH(WIDTH + 1)) copy_both (.clk(clk), .d(a_plus_n), .q(own_both));
    fanout_register #(.WIDTH(WIDTH))     copy_b    (.clk(clk), .d(b), .q(own_b));
    fanout_register #(.WIDTH(WIDTH))     copy_q    (.clk(clk), .d(q), .q(own_q));

    // A node of the tree holds the sum of 2**level rows.
    genvar level, k;
    generate
        for (level = 0; level <= LEVELS; level = level + 1) begin : levels
            for (k = 0; k < WIDTH >> level; k = k + 1) begin : nodes
                localparam integer ROWS = 1 << level, SHIFT = ROWS / 2;

                reg [WIDTH+ROWS:0] sum;

                if (level == 0) begin : row
                    // Gates, where a choice of zero would become a reset net for each row.
                    always @(posedge clk)
                        sum <= {2'b0, own_a}    & {WIDTH + 2{own_b[k] && !own_q[k]}}
                             | {2'b0, own_n}    & {WIDTH + 2{!own_b[k] && own_q[k]}}
                             | {1'b0, own_both} & {WIDTH + 2{own_b[k] && own_q[k]}};
                end else begin : adder
                    wire [WIDTH+SHIFT:0] lower = levels[level-1].nodes[2*k].sum;
                    wire [WIDTH+SHIFT:0] upper = levels[level-1].nodes[2*k+1].sum;

                    always @(posedge clk) sum <= {upper + (lower >> SHIFT), lower[SHIFT-1:0]};
                end
            end
        end
    endgenerate

    assign product = levels[LEVELS].nodes[0].sum;
endmodule

`default_nettype wire
