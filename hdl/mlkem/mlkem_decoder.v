// Cuts words of the store into a polynomial's fields, FIPS 203's ByteDecode, and makes each into a
// coefficient. It gives a pair in every cycle. One instruction at a time.
`default_nettype none

module mlkem_decoder (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [21:0] operands,
    output reg         done,

    output wire [9:0]  read_address,
    input  wire [63:0] stored,

    output reg         write_decoded,
    output reg         write_key,
    output wire [12:0] write_address,
    output wire [23:0] write_pair
);
    `include "mlkem_instructions.vh"

    reg  [21:0] order;
    reg         begun, eta_3, whole;
    reg  [11:0] mask;
    wire [3:0]  bits = order[DECODE_BITS_BIT+:4];

    always @(posedge clk) begin
        if (start) order <= operands;
        begun <= start;
        eta_3 <= bits == 6;
        whole <= bits == 12;
        mask  <= ~(12'hfff >> bits);
    end

    // ---- Read the word in which each pair ends. Any word before that has only just passed.

    reg  [14:0] pair_end;  // in steps of two bits
    wire [4:0]  offset;
    reg  [2:0]  fine_offset;
    reg  [21:0] last_top;
    reg  [37:0] near;
    reg  [23:0] window;    // the pair is at its top
    reg  [23:0] fields;

    wire [85:0] both_words = {stored, last_top};
    wire [23:0] fine       = near[{2'd0, fine_offset, 1'd0}+:24];
    // verilator lint_off UNUSED
    wire [23:0] first_on_top = window << bits;
    // verilator lint_on UNUSED

    assign read_address = pair_end[14:5];

    delay_line #(.WIDTH(5), .CYCLES(3)) to_word (
        .clk(clk), .reset(1'b0), .d(pair_end[4:0]), .q(offset)
    );

    wire active, arrives;
    // verilator lint_off PINCONNECTEMPTY
    mlkem_sweep sweep (.clk(clk), .reset(reset), .start(begun), .active(active), .pair());
    // verilator lint_on PINCONNECTEMPTY

    always @(posedge clk) begin
        if (begun) pair_end <= {order[DECODE_ADDRESS_BIT+:10], 1'b0, bits - 1'b1};
        else if (active) pair_end <= pair_end + {11'd0, bits};

        last_top    <= stored[63:42];
        near        <= both_words[{1'd0, offset[4:3], 4'd0}+:38];
        fine_offset <= offset[2:0];
        window      <= fine;
        fields      <= {window[23:12] & mask, first_on_top[23:12] & mask};
    end

    // ---- Convert and write

    genvar half;
    generate
        for (half = 0; half < 24; half = half + 12) begin : halves
            mlkem_decompressor decompressor (
                .clk(clk), .noise(order[DECODE_NOISE_BIT]), .eta_3(eta_3), .whole(whole),
                .field(fields[half+:12]), .coefficient(write_pair[half+:12])
            );
        end
    endgenerate

    reg [6:0] written;

    delay_line #(.CYCLES(8)) to_write (.clk(clk), .reset(reset), .d(active), .q(arrives));

    always @(posedge clk) begin
        write_decoded <= arrives && !order[DECODE_KEY_BIT];
        write_key     <= arrives && order[DECODE_KEY_BIT];
        written       <= write_decoded || write_key ? written + 1'b1 : 7'd0;
        done          <= written == 7'd127;
    end

    assign write_address = {order[DECODE_TO_BIT+:6], written};
endmodule

`default_nettype wire
