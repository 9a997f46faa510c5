// Counts an operation's passes over the limbs, and tags each cycle for montgomery_multiplier.
// A multiplication is limbs + 2 passes, and a store is one. A short pass is padded to
// RSA_MIN_PASS_CYCLES. After a rest the next operation may start, though the result of the last
// is still being written: it reads each limb just behind the write.
`default_nettype none

module pass_sequencer (
    input  wire       clk,
    input  wire       reset,
    input  wire [7:0] limbs,     // steady from two cycles before a pulse until `ready`
    input  wire       multiply,  // pulses, in the cycle after `ready`
    input  wire       store,
    output reg        ready,

    output reg        valid,
    output reg        first,
    output reg        last,
    output reg        opening,
    output reg        no_digit,
    output reg        closing,
    output reg        storing
);
    `include "rsa_packets.vh"

    localparam [7:0] MIN_PASS = RSA_MIN_PASS_CYCLES[7:0];
    localparam integer PAUSE = RSA_REST_CYCLES - 3;  // `ready`, a pulse and `running` take the rest

    reg [7:0]       last_limb, last_slot_but_one, last_pass;
    reg [7:0]       slot, pass;
    reg             running, multiplying, pass_ends;
    reg [PAUSE-1:0] was_running;

    always @(posedge clk) begin
        last_limb         <= limbs - 8'd1;
        last_slot_but_one <= limbs < MIN_PASS ? MIN_PASS - 8'd2 : limbs - 8'd2;
        last_pass         <= limbs + 8'd1;

        if (multiply || store) begin
            running     <= 1'b1;
            multiplying <= multiply;
        end else if (pass_ends && (closing || storing)) begin
            running <= 1'b0;
        end

        pass_ends <= running && slot == last_slot_but_one;
        slot      <= !running || pass_ends ? 8'd0 : slot + 1'b1;
        if (!running) pass <= 0;
        else if (pass_ends) pass <= pass + 1'b1;

        was_running <= {was_running[PAUSE-2:0], running};
        ready       <= !multiply && !store && !running && was_running == 0;

        valid    <= running && slot < limbs;
        first    <= slot == 0;
        last     <= slot == last_limb;
        opening  <= pass == 0;
        no_digit <= !running || !multiplying || pass >= limbs;
        closing  <= pass == last_pass;
        storing  <= !multiplying;

        if (reset) begin
            running     <= 1'b0;
            multiplying <= 1'b0;
        end
    end
endmodule

`default_nettype wire
