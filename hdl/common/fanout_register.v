// A register that synthesis may not merge with its twins, so that each can sit near its loads.
`default_nettype none

module fanout_register #(
    parameter integer WIDTH = 1
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    // Vivado reads the attribute on the register, Yosys the one on the process.
    (* keep = "true" *) reg [WIDTH-1:0] copy;

    (* keep *) always @(posedge clk) copy <= d;

    assign q = copy;
endmodule

`default_nettype wire
