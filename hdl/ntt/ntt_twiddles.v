// Each lane's twiddle factor, four cycles after a step. The butterfly on coefficient i needs entry
// (n + i) / (2 distance) of its ring's table. The inverse transform needs the reciprocal of that,
// which is minus the entry for n - 1 - i.
`default_nettype none

module ntt_twiddles #(
    parameter integer M = 4  // lanes
) (
    input  wire            clk,
    input  wire [1:0]      modulus,
    input  wire [9:0]      last_index,  // n - 1
    input  wire            inverse,
    input  wire [9:0]      index,       // these two: the step, as in ntt_slot_reader
    input  wire [9:0]      distance,
    output wire [14*M-1:0] twiddles
);
    `include "ntt_moduli.vh"

    localparam integer LANE_BITS = $clog2(M), READERS = M > 1 ? 2 : 1;
    localparam [9:0]   LANE_MASK = M[9:0] - 1'b1;

    function [10:0] divided(input [10:0] number, input [9:0] half_divisor);  // by a power of two
        integer i;
        begin
            divided = 0;
            for (i = 0; i < 10; i = i + 1) if (half_divisor[i]) divided = divided | number >> i + 1;
        end
    endfunction

    wire [10:0] n = {last_index, 1'b1} & ~{1'b0, last_index};

    reg [10:0] table_start, counted;
    reg [9:0]  near, far;
    reg        parity;

    always @(posedge clk) begin
        table_start <= modulus == MODULUS_3329 ? 11'd0 : modulus == MODULUS_7681 ? 11'd256
                     : n[9] ? 11'd512 : 11'd1024;
        counted     <= n | {1'b0, inverse ? index ^ last_index : index};
        near        <= distance & LANE_MASK;
        far         <= distance & ~LANE_MASK;
        parity      <= ^index;
    end

    wire [10:0]     shared = table_start | divided(counted, far);
    reg  [11*M-1:0] addresses;

    genvar lane;
    generate
        for (lane = 0; lane < M; lane = lane + 1) begin : lanes
            localparam [10:0] LANE = lane;

            // Where the step's coefficients lie side by side, this lane has the one of even parity.
            wire [10:0] offset = LANE | {10'd0, parity ^ (^LANE)} << LANE_BITS;
            wire [10:0] own    = divided(counted ^ offset, near);

            always @(posedge clk) addresses[11*lane+:11] <= shared | own;

            if (lane % READERS == 0) begin : with_rom
                ntt_twiddle_rom #(.READERS(READERS)) rom (
                    .clk(clk), .addresses(addresses[11*lane+:11*READERS]),
                    .twiddles(twiddles[14*lane+:14*READERS])
                );
            end
        end
    endgenerate
endmodule

`default_nettype wire
