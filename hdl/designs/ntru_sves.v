// The `sves` design: all of encryption and decryption, fed from memory by its own DMA engine.
`default_nettype none

module ntru_sves #(
    parameter integer M = 128  // add/subtract units
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd3), .WIPE_CYCLES(4096)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    sves_engine #(.M(M)) engine (
        .clk(aclk), .reset(engine_reset),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
