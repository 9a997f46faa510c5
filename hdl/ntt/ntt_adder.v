// a + b or a - b mod q, two cycles later. Both are below q.
`default_nettype none

module ntt_adder #(
    parameter integer SUBTRACT = 0
) (
    input  wire        clk,
    input  wire [13:0] q,
    input  wire [13:0] a,
    input  wire [13:0] b,
    output reg  [13:0] result
);
    reg [14:0] raw;

    generate
        if (SUBTRACT != 0) begin : subtracts
            always @(posedge clk) begin
                raw    <= {1'b0, a} - {1'b0, b};
                result <= raw[13:0] + (raw[14] ? q : 14'd0);
            end
        end else begin : adds
            wire [14:0] less_q = raw - {1'b0, q};

            always @(posedge clk) begin
                raw    <= {1'b0, a} + {1'b0, b};
                result <= less_q[14] ? raw[13:0] : less_q[13:0];
            end
        end
    endgenerate
endmodule

`default_nettype wire
