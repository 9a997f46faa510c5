// Divides by 128 mod q, in 2 cycles. As q is 26 * 128 + 1, the low seven bits count for -26 each,
// and the others shift down. For a value below q, the two parts never add up to q.
`default_nettype none

module mlkem_scaler (
    input  wire        clk,
    input  wire [11:0] value,
    output reg  [11:0] quotient
);
    localparam integer Q = 3329;

    (* rom_style = "logic" *) reg [11:0] low_parts[0:127];

    integer i;
    // verilator lint_off WIDTH
    initial for (i = 0; i < 128; i = i + 1) low_parts[i] = (Q - 26 * i) % Q;
    // verilator lint_on WIDTH

    reg [11:0] low;
    reg [4:0]  high;

    always @(posedge clk) begin
        low      <= low_parts[value[6:0]];
        high     <= value[11:7];
        quotient <= low + {7'd0, high};
    end
endmodule

`default_nettype wire
