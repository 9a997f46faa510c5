// One round of Keccak-f[1600], FIPS 202 section 3.3, with no register. Lane x + 5y of a state
// starts at bit 64(x + 5y).
`default_nettype none

module keccak_round (
    input  wire [1599:0] state,
    input  wire [6:0]    round_constant,  // bit j belongs at bit 2**j - 1 of the first lane
    output wire [1599:0] next_state
);
    function [63:0] rotate(input [63:0] lane, input integer places);
        rotate = lane << places | lane >> (64 - places);
    endfunction

    // Algorithm 2 walks over the lanes, and turns each by the next triangular number.
    function integer rho_offset(input integer lane);
        integer t, here;
        begin
            rho_offset = 0;
            here       = 1;
            for (t = 0; t < 24; t = t + 1) begin
                if (here == lane) rho_offset = (t + 1) * (t + 2) / 2 % 64;
                here = pi_place(here);
            end
        end
    endfunction

    // Where pi sends a lane: (x, y) goes to (y, 2x + 3y).
    function integer pi_place(input integer lane);
        pi_place = lane / 5 + 5 * ((2 * (lane % 5) + 3 * (lane / 5)) % 5);
    endfunction

    wire [319:0]  parities;
    wire [1599:0] scattered;  // after theta, rho and pi
    wire [63:0]   iota = {round_constant[6], 31'd0, round_constant[5], 15'd0, round_constant[4],
                          7'd0, round_constant[3], 3'd0, round_constant[2], 1'd0,
                          round_constant[1:0]};

    genvar x, y;
    generate
        for (x = 0; x < 5; x = x + 1) begin : columns
            assign parities[64*x+:64] = state[64*x+:64] ^ state[64*(x+5)+:64]
                                      ^ state[64*(x+10)+:64] ^ state[64*(x+15)+:64]
                                      ^ state[64*(x+20)+:64];

            wire [63:0] theta = parities[64*((x+4)%5)+:64] ^ rotate(parities[64*((x+1)%5)+:64], 1);

            for (y = 0; y < 5; y = y + 1) begin : lanes
                localparam integer LANE = x + 5 * y, TURN = rho_offset(LANE), TO = pi_place(LANE);
                localparam integer SECOND = (x + 1) % 5 + 5 * y, THIRD = (x + 2) % 5 + 5 * y;

                assign scattered[64*TO+:64]    = rotate(state[64*LANE+:64] ^ theta, TURN);
                assign next_state[64*LANE+:64] = scattered[64*LANE+:64]
                                               ^ (~scattered[64*SECOND+:64] & scattered[64*THIRD+:64])
                                               ^ (LANE == 0 ? iota : 64'd0);
            end
        end
    endgenerate
endmodule

`default_nettype wire
