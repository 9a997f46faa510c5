// Gives a reset in the first cycle, and at any later time. Registers start with any value that
// their declaration does not rule out.
`default_nettype none

module first_reset (
    input  wire clk,
    input  wire later_reset,
    output wire reset
);
    logic first = 1;

    always @(posedge clk) first <= 0;

    assign reset = first || later_reset;
endmodule

`default_nettype wire
