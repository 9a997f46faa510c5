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

    wire [63:0] lanes[0:24];
    wire [63:0] parities[0:4];
    wire [63:0] scattered[0:24];  // after theta, rho and pi
    wire [63:0] iota = {round_constant[6], 31'd0, round_constant[5], 15'd0, round_constant[4], 7'd0,
                        round_constant[3], 3'd0, round_constant[2], 1'd0, round_constant[1:0]};

    genvar x, y;
    generate
        for (x = 0; x < 5; x = x + 1) begin : columns
            wire [63:0] theta = parities[(x+4)%5] ^ rotate(parities[(x+1)%5], 1);

            assign parities[x] = lanes[x] ^ lanes[x+5] ^ lanes[x+10] ^ lanes[x+15] ^ lanes[x+20];

            for (y = 0; y < 5; y = y + 1) begin : rows
                localparam integer LANE = x + 5 * y, TURN = rho_offset(LANE), TO = pi_place(LANE);

                wire [63:0] chi = ~scattered[(x+1)%5+5*y] & scattered[(x+2)%5+5*y];

                assign lanes[LANE]             = state[64*LANE+:64];
                assign scattered[TO]           = rotate(lanes[LANE] ^ theta, TURN);
                assign next_state[64*LANE+:64] = scattered[LANE] ^ chi ^ (LANE == 0 ? iota : 64'd0);
            end
        end
    endgenerate
endmodule

`default_nettype wire
