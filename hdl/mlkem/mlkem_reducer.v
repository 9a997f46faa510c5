// A number of 24 or 25 bits, mod q. Takes 5 cycles. Tables give the residues of the high bits, so
// the result carries no factor to be undone, as Montgomery's would.
`default_nettype none

module mlkem_reducer #(
    parameter integer WIDTH = 24
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] value,
    output reg  [11:0]      residue
);
    localparam integer Q = 3329, TOPS = 1 << (WIDTH - 18);

    (* rom_style = "logic" *) reg [11:0] from_bit_18[0:TOPS-1];
    (* rom_style = "logic" *) reg [11:0] from_bit_12[0:63];
    (* rom_style = "logic" *) reg [11:0] from_bit_11[0:7];

    integer i;
    initial begin
        // verilator lint_off WIDTH
        for (i = 0; i < TOPS; i = i + 1) from_bit_18[i] = (i << 18) % Q;
        for (i = 0; i < 64; i = i + 1) from_bit_12[i] = (i << 12) % Q;
        for (i = 0; i < 8; i = i + 1) from_bit_11[i] = (i << 11) % Q;
        // verilator lint_on WIDTH
    end

    reg  [11:0] top, middle, bottom, bottom_later;
    reg  [12:0] upper;
    reg  [13:0] folded;
    reg  [12:0] near;  // below 2**11 + q, and so below 2q
    wire [12:0] less_q = near - Q[12:0];

    always @(posedge clk) begin
        top    <= from_bit_18[value[WIDTH-1:18]];
        middle <= from_bit_12[value[17:12]];
        bottom <= value[11:0];

        upper        <= {1'd0, top} + {1'd0, middle};
        bottom_later <= bottom;

        folded  <= {1'd0, upper} + {2'd0, bottom_later};
        near    <= {2'd0, folded[10:0]} + {1'd0, from_bit_11[folded[13:11]]};
        residue <= less_q[12] ? near[11:0] : less_q[11:0];
    end
endmodule

`default_nettype wire
