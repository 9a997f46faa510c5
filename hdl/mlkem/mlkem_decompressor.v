// Turns a field of bits into a coefficient, in 3 cycles: by Decompress, FIPS 203's equation 4.8; as
// noise, its algorithm 8; or unchanged, if it has all 12. The field is at the top, over zeros, so
// that Decompress is the same for every width.
`default_nettype none

module mlkem_decompressor (
    input  wire        clk,
    input  wire        noise,  // these three are held
    input  wire        eta_3,  // or else 2
    input  wire        whole,
    input  wire [11:0] field,
    output reg  [11:0] coefficient
);
    localparam integer Q = 3329;

    function integer ones(input integer bits);
        ones = bits % 2 + bits / 2 % 2 + bits / 4 % 2;
    endfunction

    (* rom_style = "logic" *) reg [17:0] times_q[0:63];
    (* rom_style = "logic" *) reg [17:0] times_q_rounded[0:63];
    (* rom_style = "logic" *) reg [11:0] binomial[0:127];

    integer i;
    initial for (i = 0; i < 64; i = i + 1) begin
        // verilator lint_off WIDTH
        times_q[i]         = i * Q;
        times_q_rounded[i] = i * Q + 32;
        binomial[i]        = (Q + ones(i / 4 % 4) - ones(i / 16)) % Q;
        binomial[64+i]     = (Q + ones(i % 8) - ones(i / 8)) % Q;
        // verilator lint_on WIDTH
    end

    // verilator lint_off UNUSED
    reg [17:0] high, low, scaled;
    // verilator lint_on UNUSED
    reg [11:0] drawn, plain, unscaled;

    always @(posedge clk) begin
        high  <= times_q_rounded[field[11:6]];
        low   <= times_q[field[5:0]];
        drawn <= binomial[{eta_3, field[11:6]}];
        plain <= field;

        scaled   <= high + {6'd0, low[17:6]};
        unscaled <= noise ? drawn : plain;

        coefficient <= noise || whole ? unscaled : scaled[17:6];
    end
endmodule

`default_nettype wire
