// The bursts that have been announced and not finished, oldest first. Our ports have two at most.
`default_nettype none

module burst_queue #(
    parameter int WIDTH = 1
) (
    input  wire              clk,
    input  wire              reset,
    input  wire              push,
    input  wire  [WIDTH-1:0] pushed,
    input  wire              pop,
    output logic [1:0]       count,
    output logic [WIDTH-1:0] oldest,
    output logic [WIDTH-1:0] newest
);
    always @(posedge clk) begin
        count <= reset ? 0 : count + push - pop;
        if (push) newest <= pushed;
        if (count == pop) oldest <= pushed;
        else if (pop) oldest <= newest;

        if (!reset) two_at_most: assert (count <= 2 && (count != 1 || oldest == newest));
    end
endmodule

`default_nettype wire
