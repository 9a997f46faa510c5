// Counts through a polynomial's 128 pairs, one in each cycle, from the cycle after `start`.
`default_nettype none

module mlkem_sweep (
    input  wire       clk,
    input  wire       reset,
    input  wire       start,
    output reg        active,
    output reg  [6:0] pair
);
    always @(posedge clk) begin
        active <= !reset && (start || (active && pair != 7'd127));
        pair   <= active ? pair + 1'b1 : 7'd0;
    end
endmodule

`default_nettype wire
