// One add/subtract unit: it picks its coefficient from four neighbours, sums mod 2^WIDTH,
// and at a block's end moves the sum to its place in the result buffer, a shift register.
// `offset` and `idle` come with `neighbours`; the other controls a cycle later.
`default_nettype none

module arithmetic_unit #(
    parameter integer WIDTH = 11  // of a coefficient
) (
    input  wire               clk,
    input  wire [4*WIDTH-1:0] neighbours,
    input  wire [1:0]         offset,
    input  wire               idle,      // no term this cycle
    input  wire               negative,
    input  wire               capture,   // the sum is complete with this term
    input  wire               advance,   // capture, or else shift the result buffer
    input  wire [WIDTH-1:0]   shift_in,
    output reg  [WIDTH-1:0]   result
);
    reg [WIDTH-1:0] coefficient;
    reg [WIDTH-1:0] accumulator;

    wire [WIDTH-1:0] sum = accumulator + (coefficient ^ {WIDTH{negative}})
                         + {{WIDTH - 1{1'b0}}, negative};

    always @(posedge clk) begin
        if (idle) coefficient <= {WIDTH{1'b0}};
        else
            case (offset)
                2'd0: coefficient <= neighbours[0*WIDTH+:WIDTH];
                2'd1: coefficient <= neighbours[1*WIDTH+:WIDTH];
                2'd2: coefficient <= neighbours[2*WIDTH+:WIDTH];
                2'd3: coefficient <= neighbours[3*WIDTH+:WIDTH];
            endcase

        accumulator <= capture ? {WIDTH{1'b0}} : sum;
        if (advance) result <= capture ? sum : shift_in;
    end
endmodule

`default_nettype wire
