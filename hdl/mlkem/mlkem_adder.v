// a + b or a - b mod q, for a and b below q. Takes 2 cycles.
`default_nettype none

module mlkem_adder (
    input  wire        clk,
    input  wire        subtract,  // held for both cycles
    input  wire [11:0] a,
    input  wire [11:0] b,
    output reg  [11:0] result
);
    localparam [12:0] Q = 3329;

    reg  [12:0] plain;
    wire [12:0] wrapped = plain + (subtract ? Q : -Q);
    wire        wraps   = subtract ? plain[12] : !wrapped[12];

    always @(posedge clk) begin
        plain  <= subtract ? {1'b0, a} - {1'b0, b} : {1'b0, a} + {1'b0, b};
        result <= wraps ? wrapped[11:0] : plain[11:0];
    end
endmodule

`default_nettype wire
