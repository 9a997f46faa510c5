// The whole product of two 12-bit numbers, in LUTs. Takes 5 cycles. Each two bits of b choose
// among 0, a, 2a and 3a, which is one LUT for each bit, and a tree adds the six rows.
`default_nettype none

module mlkem_multiplier (
    input  wire        clk,
    input  wire [11:0] a,
    input  wire [11:0] b,
    output reg  [23:0] product
);
    reg [11:0] once, digits;
    reg [13:0] thrice;
    reg [83:0] rows;     // six, each a times two bits of b
    reg [47:0] nibbles;  // three, each a times four
    reg [19:0] low;      // a times the low eight
    reg [15:0] high;
    integer    i;

    always @(posedge clk) begin
        once   <= a;
        thrice <= {2'd0, a} + {1'd0, a, 1'd0};
        digits <= b;

        for (i = 0; i < 6; i = i + 1)
            rows[14*i+:14] <= digits[2*i+1] ? (digits[2*i] ? thrice : {1'd0, once, 1'd0})
                                            : (digits[2*i] ? {2'd0, once} : 14'd0);

        for (i = 0; i < 3; i = i + 1)
            nibbles[16*i+:16] <= {rows[28*i+14+:14] + {2'd0, rows[28*i+2+:12]}, rows[28*i+:2]};

        low  <= {nibbles[31:16] + {4'd0, nibbles[15:4]}, nibbles[3:0]};
        high <= nibbles[47:32];

        product <= {high + {4'd0, low[19:8]}, low[7:0]};
    end
endmodule

`default_nettype wire
