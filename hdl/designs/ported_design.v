// A plain loop behind the DMA engine, to be measured beside the designs. A build compiles
// `ported_engine` from a family's hls/ported.py.
`default_nettype none

module ported_design #(
    parameter integer M = 1  // it has no other size
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd12), .WIPE_CYCLES(128)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    ported_engine #(.M(M)) engine (
        .clk(aclk), .reset(engine_reset),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
