// Adds a mask to four trits mod 3, or takes it off. Lanes that are not `live` give zero.
// `masked` follows by one cycle, and `ciphertext`, the blinding value plus those trits, by two.
`default_nettype none

module trit_masking (
    input  wire        clk,
    input  wire        subtract,
    input  wire [3:0]  live,
    input  wire [7:0]  trits,
    input  wire [7:0]  mask,
    input  wire [43:0] blinding,
    output reg  [7:0]  masked,
    output reg  [43:0] ciphertext
);
    function [1:0] add(input [1:0] x, input [1:0] y);
        case ({x, y})
            {2'd0, 2'd1}, {2'd1, 2'd0}, {2'd2, 2'd2}: add = 2'd1;
            {2'd0, 2'd2}, {2'd2, 2'd0}, {2'd1, 2'd1}: add = 2'd2;
            default:                                  add = 2'd0;
        endcase
    endfunction

    // Swapping a trit's two bits negates it.
    wire [7:0]  addend = subtract ? (mask & 8'h55) << 1 | (mask & 8'haa) >> 1 : mask;
    reg  [43:0] blinding_late;

    integer lane;
    always @(posedge clk) begin
        blinding_late <= blinding;
        for (lane = 0; lane < 4; lane = lane + 1) begin
            masked[2*lane+:2] <= live[lane] ? add(trits[2*lane+:2], addend[2*lane+:2]) : 2'd0;
            ciphertext[11*lane+:11] <= blinding_late[11*lane+:11] + {9'd0, masked[2*lane+:2]};
        end
    end
endmodule

`default_nettype wire
