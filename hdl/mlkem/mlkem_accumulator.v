// Multiplies a polynomial of a key by a transformed one, and starts a sum with the product or adds
// it to one: FIPS 203's algorithms 11 and 12. It takes a pair in every cycle. The next product may
// follow at once, into the same sum, since each pair is written long before it is read again.
// The key's coefficients may be any 12 bits.
`default_nettype none

module mlkem_accumulator (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [12:0] operands,
    output wire        ready,
    output reg         done,

    output wire [12:0] key_address,
    input  wire [23:0] key,           // 4 cycles later
    output wire [9:0]  transformed_address,
    input  wire [23:0] transformed,   // 3 cycles later
    output wire [9:0]  sum_address,
    input  wire [23:0] sum,           // likewise

    output wire        write,
    output wire [9:0]  write_address,
    output wire [23:0] write_pair
);
    `include "mlkem_instructions.vh"
    `include "mlkem_roots.vh"

    // A comment's number is the cycle in which a pair is there, counted from its addresses.
    reg  [12:0] order;
    wire        active;
    wire [6:0]  pair;

    always @(posedge clk) if (start) order <= operands;

    mlkem_sweep sweep (.clk(clk), .reset(reset), .start(start), .active(active), .pair(pair));

    assign ready               = !active;
    assign key_address         = {order[MULTIPLY_KEY_BIT+:6], pair};
    assign transformed_address = {order[MULTIPLY_SLOT_BIT+:3], pair};

    // ---- A pair is a polynomial mod X**2 - gamma, so b1 is needed times gamma too

    (* rom_style = "logic" *) reg [11:0] gammas[0:127];

    genvar i;
    generate
        for (i = 0; i < 128; i = i + 1) begin : fill
            localparam [11:0] GAMMA = power_of_17(2 * reversed(i, 7) + 1);

            initial gammas[i] = GAMMA;
        end
    endgenerate

    wire [6:0]  pair_later;                // 2
    reg  [11:0] gamma;                     // 3
    wire [23:0] wide_b1_gamma;             // 8
    wire [11:0] a0, a1, b0, b1, b1_gamma;  // 13

    always @(posedge clk) gamma <= gammas[pair_later];

    mlkem_delay #(.WIDTH(7), .CYCLES(2)) to_gamma (.clk(clk), .d(pair), .q(pair_later));
    mlkem_multiplier twist (.clk(clk), .a(gamma), .b(transformed[23:12]), .product(wide_b1_gamma));
    mlkem_reducer twist_reducer (.clk(clk), .value(wide_b1_gamma), .residue(b1_gamma));
    mlkem_delay #(.WIDTH(24), .CYCLES(9)) wait_a (.clk(clk), .d(key), .q({a1, a0}));
    mlkem_delay #(.WIDTH(24), .CYCLES(10)) wait_b (.clk(clk), .d(transformed), .q({b1, b0}));

    // ---- Where the sum is read, and where it is written

    wire       fetching, adds_fetched, adds;
    wire [2:0] fetched_slot, written_slot;
    reg  [6:0] fetched_pair, written_pair;

    delay_line #(.WIDTH(5), .CYCLES(15)) to_fetch (
        .clk(clk), .reset(reset),
        .d({active, order[MULTIPLY_ADD_BIT], order[MULTIPLY_TO_BIT+:3]}),
        .q({fetching, adds_fetched, fetched_slot})
    );
    delay_line #(.CYCLES(3)) to_add (.clk(clk), .reset(1'b0), .d(adds_fetched), .q(adds));
    delay_line #(.WIDTH(4), .CYCLES(10)) to_write (
        .clk(clk), .reset(reset), .d({fetching, fetched_slot}), .q({write, written_slot})
    );

    always @(posedge clk) begin
        fetched_pair <= fetching ? fetched_pair + 1'b1 : 7'd0;
        written_pair <= write ? written_pair + 1'b1 : 7'd0;
        done         <= written_pair == 7'd127;
    end

    assign sum_address   = {fetched_slot, fetched_pair};
    assign write_address = {written_slot, written_pair};

    // ---- c0 = a0 b0 + a1 b1 gamma, and c1 = a0 b1 + a1 b0

    genvar half;
    generate
        for (half = 0; half < 2; half = half + 1) begin : halves
            wire [23:0] by_a0, by_a1;  // 18
            reg  [24:0] both;          // 19
            reg  [11:0] earlier;
            reg  [24:0] total;         // 20

            mlkem_multiplier first (.clk(clk), .a(a0), .b(half == 0 ? b0 : b1), .product(by_a0));
            mlkem_multiplier second (
                .clk(clk), .a(a1), .b(half == 0 ? b1_gamma : b0), .product(by_a1)
            );

            always @(posedge clk) begin
                both    <= {1'd0, by_a0} + {1'd0, by_a1};
                earlier <= adds ? sum[12*half+:12] : 12'd0;
                total   <= both + {13'd0, earlier};
            end

            mlkem_reducer #(.WIDTH(25)) reducer (
                .clk(clk), .value(total), .residue(write_pair[12*half+:12])
            );
        end
    endgenerate
endmodule

`default_nettype wire
