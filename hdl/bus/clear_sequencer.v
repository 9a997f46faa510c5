// Times a soft reset and a wipe. `clearing` rises at once and lasts until the memory bus is quiet,
// since a burst once begun must be finished. A wipe then goes on for WIPE_CYCLES, and ends
// before `clearing` does. Secrets in the engine are wiped even if the bus never falls quiet.
`default_nettype none

module clear_sequencer #(
    // A power of two, and at least twice the depth of the design's deepest memory: one pass zeroes
    // every place, and the rest flushes the registers on either side of it.
    parameter integer WIPE_CYCLES = 128
) (
    input  wire clk,
    input  wire reset,
    input  wire reset_request,
    input  wire wipe_request,
    input  wire bus_quiet,
    output reg  clearing,
    output reg  wipe
);
    localparam integer RESET_BIT = 3, WIPE_BIT = $clog2(WIPE_CYCLES);

    // verilator lint_off DECLFILENAME
    generate
        if (WIPE_CYCLES < 128 || WIPE_CYCLES != 1 << WIPE_BIT) begin : check
            WIPE_CYCLES_must_be_a_power_of_two_from_128 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    reg [WIPE_BIT:0] timer;

    wire request = reset_request || wipe_request;
    wire wiped   = wipe && timer[WIPE_BIT];

    always @(posedge clk) begin
        if (reset || request || !clearing || !bus_quiet || wiped) timer <= 0;
        else timer <= timer + 1'b1;

        if (reset) wipe <= 1'b0;
        else if (wipe_request) wipe <= 1'b1;
        else if (wiped) wipe <= 1'b0;

        if (reset || request) clearing <= 1'b1;
        else if (!wipe && timer[RESET_BIT]) clearing <= 1'b0;
    end
endmodule

`default_nettype wire
