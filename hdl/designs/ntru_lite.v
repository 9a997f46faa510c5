// The `lite` design: the multiplier behind AXI4-Lite registers alone.
`default_nettype none

module ntru_lite #(
    parameter integer M = 8  // add/subtract units
) (
    `include "register_ports.vh"
);
    `include "engine_wires.vh"

    wire begins, working;

    register_shell #(.M(M), .DESIGN(8'd1), .WIPE_CYCLES(4096)) shell (
        .aclk(aclk), .aresetn(aresetn), .engine_reset(engine_reset),
        .begins(begins), .working(working),
        `include "register_connections.vh"
        `include "engine_connections.vh"
    );

    multiplier_engine #(.M(M)) engine (
        .clk(aclk), .reset(engine_reset),
        .request_partial(1'b0), .begins(begins), .working(working),
        `include "engine_connections.vh"
    );
endmodule

`default_nettype wire
