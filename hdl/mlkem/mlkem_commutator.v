// Reorders a stream of 128 pairs, so that values 2**BIT cycles apart come out side by side: the bit
// that says which half of a pair a value is in changes places with bit BIT of its time.
// Takes 2**BIT + 1 cycles. A polynomial has no gaps, but any may lie between two.
`default_nettype none

module mlkem_commutator #(
    parameter integer BIT = 0
) (
    input  wire        clk,
    input  wire        reset,
    input  wire        in_valid,
    input  wire        in_inverse,
    input  wire [23:0] in_pair,
    output wire        out_valid,
    output wire        out_inverse,
    output wire [23:0] out_pair
);
    localparam integer DISTANCE = 1 << BIT;

    reg  [BIT:0] count;
    reg  [11:0]  first, second;
    wire [11:0]  waited;

    always @(posedge clk) begin
        count  <= in_valid ? count + 1'b1 : {BIT + 1{1'b0}};
        first  <= count[BIT] ? waited : in_pair[11:0];
        second <= count[BIT] ? in_pair[11:0] : waited;
    end

    mlkem_delay #(.CYCLES(DISTANCE)) before_swap (.clk(clk), .d(in_pair[23:12]), .q(waited));
    mlkem_delay #(.CYCLES(DISTANCE)) after_swap (.clk(clk), .d(first), .q(out_pair[11:0]));

    assign out_pair[23:12] = second;

    delay_line #(.WIDTH(2), .CYCLES(DISTANCE + 1)) flags (
        .clk(clk), .reset(reset), .d({in_valid, in_inverse}), .q({out_valid, out_inverse})
    );
endmodule

`default_nettype wire
