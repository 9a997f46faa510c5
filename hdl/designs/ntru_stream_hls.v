// The `stream-hls` design. Its `ternary_multiplier` is not the one in hdl/multiplier/: a build
// compiles it from pynq_ntru/ntru/hls/block_diagram.py.
`default_nettype none

module ntru_stream_hls #(
    parameter integer M = 8  // add/subtract units
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd10), .WIPE_CYCLES(4096)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    // verilator lint_off PINCONNECTEMPTY
    multiplier_engine #(.M(M)) engine (
        .clk(aclk), .reset(engine_reset), .request_partial(1'b0), .begins(), .working(),
        `include "engine_connections.vh"
    );
    // verilator lint_on PINCONNECTEMPTY
endmodule

`default_nettype wire
