// One add/subtract unit: it picks its coefficient from four neighbours, accumulates it mod 2048,
// and at a block's end moves the sum to its place in the result buffer, a shift register.
// `offset` and `idle` come with `neighbours`; the other controls a cycle later.
`default_nettype none

module arithmetic_unit (
    input  wire        clk,
    input  wire [43:0] neighbours,
    input  wire [1:0]  offset,
    input  wire        idle,      // no term this cycle
    input  wire        negative,
    input  wire        capture,   // the sum is complete with this term
    input  wire        advance,   // capture, or else shift the result buffer
    input  wire [10:0] shift_in,
    output reg  [10:0] result
);
    reg [10:0] coefficient;
    reg [10:0] accumulator;

    wire [10:0] sum = accumulator + (coefficient ^ {11{negative}}) + {10'd0, negative};

    always @(posedge clk) begin
        if (idle) coefficient <= 11'd0;
        else
            case (offset)
                2'd0: coefficient <= neighbours[0+:11];
                2'd1: coefficient <= neighbours[11+:11];
                2'd2: coefficient <= neighbours[22+:11];
                2'd3: coefficient <= neighbours[33+:11];
            endcase

        accumulator <= capture ? 11'd0 : sum;
        if (advance) result <= capture ? sum : shift_in;
    end
endmodule

`default_nettype wire
