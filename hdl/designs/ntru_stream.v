// The `stream` design: the multiplier, fed from memory by its own DMA engine.
`default_nettype none

module ntru_stream #(
    parameter integer M = 8  // add/subtract units
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    dma_shell #(.M(M), .DESIGN(8'd2), .WIPE_CYCLES(4096)) shell (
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
