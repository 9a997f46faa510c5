// One register on a valid/ready channel. It passes a word every other cycle, and in exchange
// in_valid and out_ready each reach a single flip-flop and every output comes straight from one.
// That makes it the right edge for the processor's ports, whose paths the open flow cannot time.
`default_nettype none

module half_buffer #(
    parameter integer WIDTH = 1
) (
    input  wire             clk,
    input  wire             reset,
    input  wire             in_valid,
    output wire             in_ready,
    input  wire [WIDTH-1:0] in_data,
    output wire             out_valid,
    input  wire             out_ready,
    output reg  [WIDTH-1:0] out_data
);
    // Both senses are registers, so that neither port has a gate behind it. Together they are
    // low only from configuration until the first clock.
    reg full;
    reg empty;

    initial full  = 1'b0;
    initial empty = 1'b0;

    assign in_ready  = empty;
    assign out_valid = full;

    wire full_next = !reset && (full ? !out_ready : in_valid && empty);

    always @(posedge clk) begin
        full  <= full_next;
        empty <= !full_next && !reset;
        if (!full) out_data <= in_data;
    end
endmodule

`default_nettype wire
