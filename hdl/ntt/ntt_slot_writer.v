// Sends the butterflies' results to their banks, as ntt_slot_reader lays those out. The step comes
// a cycle before its results, and the writes leave two cycles after them.
// While `wipe` is high it writes zeros over one place of each lane a cycle.
`default_nettype none

module ntt_slot_writer #(
    parameter integer M = 4  // lanes
) (
    input  wire                          clk,
    input  wire                          wipe,
    input  wire                          write_lower,  // each butterfly's end at `index`,
    input  wire                          write_upper,  // and the one `distance` above it
    input  wire                          sum_is_upper,
    input  wire [4:0]                    slot,
    input  wire [9:0]                    index,
    input  wire [9:0]                    distance,
    input  wire [14*M-1:0]               sums,
    input  wire [14*M-1:0]               differences,
    output reg  [2*M-1:0]                writes,       // the even bank's lanes, then the odd one's
    output reg  [2*M*(12-$clog2(M))-1:0] write_addresses,
    output reg  [2*M*14-1:0]             write_data
);
    localparam integer ADDRESS_BITS = 12 - $clog2(M);
    localparam [1:0]   LANE_MASK    = M[1:0] - 1'b1;

    // verilator lint_off UNUSED
    wire [12:0] lower_place = {slot, 8'd0} | {3'd0, index};
    wire [12:0] upper_place = lower_place | {3'd0, distance};
    // verilator lint_on UNUSED
    wire [1:0]  near        = distance[1:0] & LANE_MASK;

    reg                    wiping, lower_wanted, upper_wanted;
    reg [ADDRESS_BITS-1:0] wiped_address, lower_address, upper_address;
    reg [1:0]              was_near, crossing;

    always @(posedge clk) begin
        wiping        <= wipe;
        wiped_address <= wiping ? wiped_address + 1'b1 : {ADDRESS_BITS{1'b0}};
        lower_wanted  <= write_lower;
        upper_wanted  <= write_upper;
        lower_address <= lower_place[12-:ADDRESS_BITS];
        upper_address <= upper_place[12-:ADDRESS_BITS];
        was_near      <= near;
        crossing      <= was_near;
    end

    reg  [14*M-1:0] evens, odds;  // each butterfly's two ends
    wire [2*M-1:0]  takes_upper;

    genvar i;
    generate
        for (i = 0; i < M; i = i + 1) begin : lanes
            localparam [1:0] LANE = i;

            wire even_is_upper = near != 0 ? |(LANE & near) : ^{index, LANE};
            wire clear;
            reg  even_takes_upper, odd_takes_upper, even_takes_sum;

            fanout_register to_lane (.clk(clk), .d(wipe), .q(clear));

            assign {takes_upper[M+i], takes_upper[i]} = {odd_takes_upper, even_takes_upper};

            always @(posedge clk) begin
                even_takes_upper <= even_is_upper;
                odd_takes_upper  <= even_is_upper ^ (near == 0);
                even_takes_sum   <= even_is_upper == sum_is_upper;

                evens[14*i+:14] <= even_takes_sum ? sums[14*i+:14] : differences[14*i+:14];
                odds[14*i+:14]  <= even_takes_sum ? differences[14*i+:14] : sums[14*i+:14];

                write_data[14*i+:14]     <= clear ? 14'd0 : evens[14*i+:14];
                write_data[14*(M+i)+:14] <= clear ? 14'd0
                                          : crossing[1] ? odds[14*((i^2)%M)+:14]
                                          : crossing[0] ? odds[14*((i^1)%M)+:14] : odds[14*i+:14];
            end
        end

        for (i = 0; i < 2 * M; i = i + 1) begin : rams
            // Lanes of like parity share an address, since both ends have one when they are near.
            localparam [2:0]   RAM    = i;
            localparam integer LEADER = ^RAM ? M : 0;

            reg                    write;
            reg [ADDRESS_BITS-1:0] address;

            always @(posedge clk) begin
                write     <= takes_upper[i] ? upper_wanted : lower_wanted;
                address   <= takes_upper[LEADER] ? upper_address : lower_address;
                writes[i] <= write || wiping;
                write_addresses[ADDRESS_BITS*i+:ADDRESS_BITS] <= wiping ? wiped_address : address;
            end
        end
    endgenerate
endmodule

`default_nettype wire
