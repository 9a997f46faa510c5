// A Keccak sponge that absorbs and squeezes a lane at a time. The caller pads.
//
// The 25 lanes form a ring, which turns past one port, so that no lane needs a multiplexer of its
// own. A block takes 49 steps. The caller makes the first `rate` of them, each with `exchange`,
// while `open` is high. The sponge then turns the capacity past, and runs the 24 rounds.
//
// The state follows LAG cycles behind, which gives the caller time to read a memory: `lane_in` is
// due LAG cycles after its `exchange`, and must be zero at all other times. The lane that it is
// added to shows on `lane_out` a cycle later.
`default_nettype none

module keccak_sponge #(
    parameter integer LAG = 3  // at least 3
) (
    input  wire        clk,
    input  wire        wipe,
    input  wire        restart,    // abandon this message, and open an empty state
    input  wire [4:0]  rate,       // in lanes, held from `restart` on
    output reg         open,
    output reg         last_lane,  // the next exchange fills the block
    input  wire        exchange,
    input  wire [63:0] lane_in,
    output reg  [63:0] lane_out
);
    localparam [5:0] LANES = 25, LAST_STEP = 48;

    // ---- Count the steps

    reg [5:0] step;
    reg [4:0] last_but_one;
    reg       last_step, first_block;

    wire advance = exchange || !open;

    always @(posedge clk) begin
        last_but_one <= rate - 5'd2;
        if (advance) begin
            step      <= last_step ? 6'd0 : step + 1'b1;
            last_step <= step == LAST_STEP - 1'b1;
            last_lane <= step == {1'b0, last_but_one};
            if (last_lane) open <= 1'b0;
            if (last_step) open <= 1'b1;
            if (last_step) first_block <= 1'b0;
        end
        if (restart || wipe) begin
            step        <= 0;
            last_step   <= 1'b0;
            last_lane   <= 1'b0;
            open        <= 1'b1;
            first_block <= 1'b1;
        end
    end

    // ---- Say what each does to the state

    // Algorithm 5's shift register gives seven bits for each round.
    function [6:0] constant_of(input integer round);
        integer   t;
        reg [7:0] shifted;
        begin
            shifted     = 1;
            constant_of = 0;
            for (t = 0; t < 7 * (round + 1); t = t + 1) begin
                constant_of = {shifted[0], constant_of[6:1]};
                shifted     = {shifted[6:0], 1'b0} ^ (shifted[7] ? 8'h71 : 8'h00);
            end
        end
    endfunction

    (* rom_style = "logic" *) reg [6:0] constants[0:63];

    genvar i;
    generate
        for (i = 0; i < 64; i = i + 1) begin : fill
            localparam [6:0] CONSTANT = constant_of(i - 25);  // zero before the first round

            initial constants[i] = CONSTANT;
        end
    endgenerate

    wire       changes, permutes, discards;
    wire [6:0] round_constant;

    delay_line #(.WIDTH(2), .CYCLES(LAG - 1)) to_copies (
        .clk(clk), .reset(1'b0), .d({advance || wipe, step >= LANES}), .q({changes, permutes})
    );

    delay_line #(.WIDTH(8), .CYCLES(LAG)) to_state (
        .clk(clk), .reset(1'b0), .d({first_block, constants[step]}), .q({discards, round_constant})
    );

    // ---- The state. Bits at one depth of all lanes lie together, so they share their controls.

    reg  [1599:0] state;
    wire [1599:0] permuted;
    wire [1599:0] turned = {(discards ? 64'd0 : state[63:0]) ^ lane_in, state[1599:64]};

    keccak_round round (.state(state), .round_constant(round_constant), .next_state(permuted));

    genvar depth, lane;
    generate
        for (depth = 0; depth < 64; depth = depth + 8) begin : slices
            wire change, permute;

            fanout_register #(.WIDTH(2)) controls (
                .clk(clk), .d({changes, permutes}), .q({change, permute})
            );

            for (lane = 0; lane < 1600; lane = lane + 64) begin : lanes
                localparam integer AT = lane + depth;

                always @(posedge clk)
                    if (change) state[AT+:8] <= permute ? permuted[AT+:8] : turned[AT+:8];
            end
        end
    endgenerate

    always @(posedge clk) lane_out <= state[63:0];
endmodule

`default_nettype wire
