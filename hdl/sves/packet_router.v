// Gives each request packet to the SVES engine, if it starts with that engine's magic, and
// otherwise to the multiplier's. The next packet waits until the response has left.
// The request comes from a register that holds each word until it is taken.
`default_nettype none

module packet_router (
    input  wire        clk,
    input  wire        reset,
    input  wire        request_valid,
    input  wire        request_ends,   // pulse: the last word is taken
    input  wire [15:0] magic,
    input  wire        response_ends,  // pulse
    output reg         to_sves,        // from the header to the trailer
    output reg         to_multiplier,
    output reg         sves_receives,  // from the header to the request's end
    output reg         multiplier_receives
);
    `include "sves_packets.vh"

    wire for_sves = magic == SVES_MAGIC;

    always @(posedge clk) begin
        if (request_valid && !to_sves && !to_multiplier) begin
            to_sves             <= for_sves;
            sves_receives       <= for_sves;
            to_multiplier       <= !for_sves;
            multiplier_receives <= !for_sves;
        end
        if (reset || request_ends) begin
            sves_receives       <= 0;
            multiplier_receives <= 0;
        end
        if (reset || response_ends) begin
            to_sves       <= 0;
            to_multiplier <= 0;
        end
    end
endmodule

`default_nettype wire
