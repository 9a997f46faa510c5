// Cuts the index generator's bytes into draws of `draw_bits` bits, highest bit first.
//
// When the first `digests` digests are used up it asks for one more at a time. libntru puts each
// new digest above the bits left over, so those are set aside and used after it.
// Bytes come at most every second cycle. A draw follows its last byte by two cycles.
`default_nettype none

module draw_slicer (
    input  wire        clk,
    input  wire        clear,
    input  wire [3:0]  draw_bits,  // 9 to 13
    input  wire [7:0]  digests,
    input  wire        byte_valid,
    input  wire [7:0]  byte_data,
    input  wire        byte_last,  // of a digest
    output reg         refill,     // pulse
    output reg         draw_valid,
    output reg  [12:0] draw
);
    reg [19:0] bits;     // the newest lowest
    reg [4:0]  surplus;  // how many are held, less one draw; signed
    reg [12:0] draw_mask;
    reg [7:0]  digests_left;
    reg        running_dry;
    reg        replaying;
    reg [11:0] set_aside;
    reg [3:0]  set_aside_count;

    wire [4:0] none_held = -{1'b0, draw_bits};
    wire [3:0] next_bit  = set_aside_count - 1'b1;
    wire       has_draw  = !surplus[4];

    always @(posedge clk) begin
        draw_mask   <= ~(13'h1fff << draw_bits);
        running_dry <= digests_left == 1;
        draw_valid  <= has_draw;
        draw        <= bits[{2'd0, surplus[2:0]}+:13] & draw_mask;
        refill      <= 1'b0;

        if (has_draw) begin
            surplus <= surplus - {1'b0, draw_bits};
        end else if (replaying && set_aside_count != 0) begin
            bits            <= {bits[18:0], set_aside[next_bit]};
            surplus         <= surplus + 1'b1;
            set_aside_count <= next_bit;
        end else if (replaying) begin
            set_aside       <= bits[11:0];
            set_aside_count <= surplus[3:0] + draw_bits;
            surplus         <= none_held;
            replaying       <= 1'b0;
            refill          <= 1'b1;
        end else if (byte_valid) begin
            bits      <= {bits[11:0], byte_data};
            surplus   <= surplus + 5'd8;
            replaying <= byte_last && running_dry;
        end
        if (byte_valid && byte_last && !running_dry) digests_left <= digests_left - 1'b1;

        if (clear) begin
            bits            <= 0;
            set_aside       <= 0;
            set_aside_count <= 0;
            replaying       <= 0;
            refill          <= 0;
            draw_valid      <= 0;
            surplus         <= none_held;
            digests_left    <= digests;
        end
    end
endmodule

`default_nettype wire
