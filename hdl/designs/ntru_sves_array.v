// The `sves-array` design: several of the `sves` design's engines behind one DMA engine.
`default_nettype none

module ntru_sves_array #(
    parameter integer M = 48  // add/subtract units in each engine
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"
    `include "array_packets.vh"

    dma_shell #(.M(M), .DESIGN(8'd5), .WIPE_CYCLES(4096)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    sves_array #(.ENGINES(ARRAY_ENGINES), .M(M)) array (
        .clk(aclk), .reset(engine_reset),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
