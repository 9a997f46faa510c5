// Turns a run of double limbs, each a limb above the last, into plain limbs, a cycle later.
// The carries between them are saved, so none runs further than a limb in a cycle.
// `top` is all that lies above the limb of the cycle before.
`default_nettype none

module carry_resolver #(
    parameter integer M = 64  // bits in a limb
) (
    input  wire         clk,
    input  wire         first,  // of a run
    input  wire [M-1:0] low,
    input  wire [M:0]   high,   // never all ones
    output reg  [M-1:0] limb,
    output reg  [M:0]   top
);
    reg [M:0] saved;
    reg       carry;

    wire [M:0] saved_in = saved & {M + 1{!first}};
    wire       carry_in = carry && !first;

    always @(posedge clk) begin
        {carry, limb} <= {1'b0, low} + {1'b0, saved_in[M-1:0]} + {{M{1'b0}}, carry_in};
        saved         <= high + {{M{1'b0}}, saved_in[M]};
        top           <= saved + {{M{1'b0}}, carry};
    end
endmodule

`default_nettype wire
