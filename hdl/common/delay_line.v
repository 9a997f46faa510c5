// Delays a word by a fixed number of cycles, to keep it level with a pipeline.
`default_nettype none

module delay_line #(
    parameter integer WIDTH  = 1,
    parameter integer CYCLES = 1
) (
    input  wire             clk,
    input  wire             reset,
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    reg  [WIDTH*CYCLES-1:0]     stages;
    wire [WIDTH*(CYCLES+1)-1:0] taps = {stages, d};

    always @(posedge clk) stages <= reset ? {WIDTH * CYCLES{1'b0}} : taps[WIDTH*CYCLES-1:0];

    assign q = taps[WIDTH*CYCLES+:WIDTH];
endmodule

`default_nettype wire
