// One copy of the slots, and the port that reads M coefficients from it, four cycles later.
//
// Coefficient i lies in lane i mod M of the even or the odd bank, by the parity of i's bits. The
// two ends of a butterfly differ in one bit, so they never share a bank. A read gives the M
// coefficients from `index` on, unless the butterflies' distance is below M. Then `near` is that
// distance, and the read gives one end of each butterfly among 2M neighbours: the upper one if
// `index` has that bit. Either way a butterfly runs in the lane that holds its even end.
`default_nettype none

module ntt_slot_reader #(
    parameter integer M     = 4,  // lanes
    parameter [13:0]  BLANK = 0   // what it gives unless `read` was high
) (
    input  wire                              clk,
    input  wire [2*M-1:0]                    writes,  // these three: ntt_slot_writer
    input  wire [2*M*(12-$clog2(M))-1:0]     write_addresses,
    input  wire [2*M*14-1:0]                 write_data,
    input  wire                              read,
    input  wire [4:0]                        slot,    // where it starts, in 256 coefficients
    input  wire [9:0]                        index,
    input  wire [1:0]                        near,
    output reg  [14*M-1:0]                   coefficients
);
    localparam integer ADDRESS_BITS = 12 - $clog2(M);
    localparam [1:0]   LANE_MASK    = M[1:0] - 1'b1;

    // verilator lint_off UNUSED
    wire [12:0] place = {slot, 8'd0} | {3'd0, index};
    // verilator lint_on UNUSED

    wire [ADDRESS_BITS-1:0] address;
    wire [2*M*14-1:0]       fetched;
    reg  [2*M*14-1:0]       banks;  // the even one's lanes, then the odd one's

    fanout_register #(.WIDTH(ADDRESS_BITS)) to_banks (
        .clk(clk), .d(place[12-:ADDRESS_BITS]), .q(address)
    );

    always @(posedge clk) banks <= fetched;

    wire       wanted, parity, upper;
    wire [1:0] crossing;

    delay_line #(.CYCLES(3)) read_wait (.clk(clk), .reset(1'b0), .d(read), .q(wanted));

    delay_line #(.WIDTH(4), .CYCLES(2)) choice_wait (
        .clk(clk), .reset(1'b0),
        .d({^index[9:$clog2(M)], |(index[1:0] & near), near & LANE_MASK}),
        .q({parity, upper, crossing})
    );

    genvar i;
    generate
        for (i = 0; i < 2 * M; i = i + 1) begin : rams
            wire                    write;
            wire [ADDRESS_BITS-1:0] write_address;
            wire [13:0]             written;

            fanout_register #(.WIDTH(15 + ADDRESS_BITS)) to_ram (
                .clk(clk), .q({write, write_address, written}),
                .d({writes[i], write_addresses[ADDRESS_BITS*i+:ADDRESS_BITS], write_data[14*i+:14]})
            );

            // verilator lint_off PINCONNECTEMPTY
            block_ram #(.WIDTH(14), .ADDRESS_BITS(ADDRESS_BITS)) ram (
                .clk(clk), .a_write(write), .a_address(write_address), .a_write_data(written),
                .a_read_data(), .b_address(address), .b_read_data(fetched[14*i+:14])
            );
            // verilator lint_on PINCONNECTEMPTY
        end

        for (i = 0; i < M; i = i + 1) begin : lanes
            localparam [1:0] LANE = i;
            localparam [1:0] EVEN = 2'd0, ODD = 2'd3;  // and 1 or 2: the odd bank, that far across

            reg [1:0] source;

            wire [13:0] even = banks[14*i+:14],              odd = banks[14*(M+i)+:14];
            wire [13:0] next = banks[14*(M+(i^1)%M)+:14], beyond = banks[14*(M+(i^2)%M)+:14];

            always @(posedge clk) begin
                if (crossing == 0) source <= parity ^ (^LANE) ? ODD : EVEN;
                else source <= upper ^ (|(LANE & crossing)) ? crossing : EVEN;

                coefficients[14*i+:14] <= !wanted ? BLANK
                                        : source[1] ? (source[0] ? odd : beyond)
                                                    : (source[0] ? next : even);
            end
        end
    endgenerate
endmodule

`default_nettype wire
