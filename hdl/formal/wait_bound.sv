// Asserts that `waiting` is never high for more than CYCLES cycles on end.
`default_nettype none

module wait_bound #(
    parameter int CYCLES = 1
) (
    input wire clk,
    input wire reset,
    input wire waiting
);
    logic [7:0] waited;

    always @(posedge clk) begin
        waited <= waiting && !reset ? waited + 1 : 0;
        if (!reset) answers_in_time: assert (waited <= CYCLES);
    end
endmodule

`default_nettype wire
