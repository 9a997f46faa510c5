// The `rsa` design: Montgomery multiplication, fed from memory by its own DMA engine.
`default_nettype none

module rsa_coprocessor #(
    parameter integer M = 64  // bits in a limb
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd9), .WIPE_CYCLES(2048)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    rsa_engine #(.M(M)) engine (
        .clk(aclk), .reset(engine_reset),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
