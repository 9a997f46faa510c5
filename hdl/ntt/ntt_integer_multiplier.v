// The product of two 14-bit numbers, seven cycles later. Each stage adds 0, a, 2a or 3a for one
// base-4 digit of b. Choosing that multiple and adding it take one LUT a bit between them.
`default_nettype none

module ntt_integer_multiplier (
    input  wire        clk,
    input  wire [13:0] a,
    input  wire [13:0] b,
    output wire [27:0] product
);
    localparam integer DIGITS = 7;

    function [15:0] multiple(input [1:0] digit, input [13:0] once, input [15:0] thrice);
        multiple = digit[1] ? (digit[0] ? thrice : {1'b0, once, 1'b0})
                            : (digit[0] ? {2'b0, once} : 16'd0);
    endfunction

    genvar i;
    generate
        for (i = 0; i < DIGITS; i = i + 1) begin : stages
            // verilator lint_off UNUSED
            reg  [13:0]     once, digits;  // a and b
            reg  [15:0]     thrice;
            // verilator lint_on UNUSED
            wire [2*i+15:0] sum;  // a times the digits up to this one

            if (i == 0) begin : first
                always @(posedge clk) begin
                    once   <= a;
                    thrice <= {2'b0, a} + {1'b0, a, 1'b0};
                    digits <= b;
                end
                assign sum = multiple(digits[1:0], once, thrice);
            end else begin : later
                reg [15:0]    upper;
                reg [2*i-1:0] settled;

                always @(posedge clk) begin
                    once    <= stages[i-1].once;
                    thrice  <= stages[i-1].thrice;
                    digits  <= stages[i-1].digits;
                    settled <= stages[i-1].sum[2*i-1:0];
                    upper   <= {2'b0, stages[i-1].sum[2*i+:14]} + multiple(
                        stages[i-1].digits[2*i+:2], stages[i-1].once, stages[i-1].thrice);
                end
                assign sum = {upper, settled};
            end
        end
    endgenerate

    assign product = stages[DIGITS-1].sum;
endmodule

`default_nettype wire
