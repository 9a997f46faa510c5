// One coefficient of a decryption's first step. From e and t * e it forms (1 + 3t) * e mod 2048,
// centres that on -1023..1024, and takes it mod 3: the masked trit. What is left of e without
// that trit is the blinding value. One a cycle. Latency: 4 cycles.
`default_nettype none

module trit_recovery (
    input  wire        clk,
    input  wire [10:0] ciphertext,
    input  wire [10:0] product,
    output reg  [1:0]  trit,
    output reg  [10:0] blinding
);
    // A table, so that synthesis builds two LUTs and no divider.
    function [63:0] has_residue(input integer wanted);
        integer value;
        for (value = 0; value < 64; value = value + 1) has_residue[value] = value % 3 == wanted;
    endfunction

    localparam [63:0] IS_ONE = has_residue(1), IS_TWO = has_residue(2);

    function [1:0] mod3(input [5:0] value);
        mod3 = {IS_TWO[value], IS_ONE[value]};
    endfunction

    reg [10:0] opened;
    reg [1:0]  low, high, residue;
    reg        negative;
    reg [32:0] waiting;

    // 4, 16, 64 and -2048 are all 1 mod 3, so base-4 digits may simply be summed.
    always @(posedge clk) begin
        waiting  <= {waiting[21:0], ciphertext};
        opened   <= ciphertext + product + {product[9:0], 1'b0};
        low      <= mod3(opened[5:0]);
        high     <= mod3({1'b0, opened[10:6]});
        negative <= opened[10] && opened[9:0] != 0;
        residue  <= mod3({1'b0, negative, high, low});
        trit     <= residue;
        blinding <= waiting[32:22] - {9'd0, residue};
    end
endmodule

`default_nettype wire
