// The `ntt-hls` design. Its `ntt_core` is not the one in hdl/ntt/: a build compiles it from
// pynq_ntru/ntt/hls/block_diagram.py.
`default_nettype none

module ntt_hls_design #(
    parameter integer M = 4  // butterflies
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd11), .WIPE_CYCLES(8192)) shell (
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
