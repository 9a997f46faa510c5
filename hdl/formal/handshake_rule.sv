// The rule of every AXI channel: once VALID is high, it and its payload hold until READY, and
// VALID is low after a reset. It is asserted of our channels, and assumed of the other side's.
`default_nettype none

module handshake_rule #(
    parameter int WIDTH   = 1,
    parameter bit ASSUMED = 0
) (
    input  wire             clk,
    input  wire             reset,
    input  wire             valid,
    input  wire             ready,
    input  wire [WIDTH-1:0] payload,
    output wire             fires,
    output wire             fresh  // the first cycle of an offer
);
    logic             was_reset, stalled;
    logic [WIDTH-1:0] offered;

    assign fires = valid && ready;
    assign fresh = valid && !stalled;

    wire kept = was_reset ? !valid : !stalled || (valid && payload == offered);

    always @(posedge clk) begin
        was_reset <= reset;
        stalled   <= valid && !ready;
        offered   <= payload;

        if (!reset) begin
            if (ASSUMED) assume (kept);
            else holds_until_ready: assert (kept);
        end
    end
endmodule

`default_nettype wire
