// The `mlkem` design: all of ML-KEM, fed from memory by its own DMA engine.
`default_nettype none

module mlkem_design #(
    parameter integer M = 1  // engines: there is only one size
) (
    `include "dma_ports.vh"
);
    `include "engine_wires.vh"

    // verilator lint_off DECLFILENAME
    generate
        if (M != 1) begin : check
            M_must_be_1 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    dma_shell #(.M(M), .DESIGN(8'd8), .WIPE_CYCLES(2048)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        `include "dma_connections.vh"
        `include "engine_connections.vh"
    );

    mlkem_engine engine (
        .clk(aclk), .reset(engine_reset),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
