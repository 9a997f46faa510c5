// Holds reset for the first cycles after configuration, since pynq pulses none on a Zynq-7000.
// It is a chain of flip-flops, not a counter: configuration ends out of step with the clock, and
// a chain cannot skip to its end.
`default_nettype none

module power_on_reset (
    input  wire clk,
    output wire resetn
);
    localparam integer CYCLES = 16;

    (* shreg_extract = "no" *)
    reg [CYCLES-1:0] chain;

    initial chain = 0;

    always @(posedge clk) chain <= {chain[CYCLES-2:0], 1'b1};

    assign resetn = chain[CYCLES-1];
endmodule

`default_nettype wire
