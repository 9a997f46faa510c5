// The `ntt` design: transforms and products of polynomials, fed from memory by its own DMA engine.
`default_nettype none

module ntt_design #(
    parameter integer M = 4  // butterflies
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd7), .WIPE_CYCLES(8192)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    ntt_engine #(.M(M)) engine (
        .clk(aclk), .reset(engine_reset),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
