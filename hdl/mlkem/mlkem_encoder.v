// Adds up to two polynomials to a transformed one, or takes them from it; compresses the result;
// and packs it into words. It takes a pair in every cycle. One instruction at a time.
`default_nettype none

module mlkem_encoder (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [26:0] operands,
    output reg         done,

    output wire [9:0]  transformed_address,
    input  wire [23:0] transformed,
    output wire [9:0]  first_address,
    input  wire [23:0] first_decoded,
    output wire [9:0]  second_address,  // in both memories
    input  wire [23:0] second_decoded,
    input  wire [23:0] second_sum,

    output wire        write,
    output reg  [9:0]  write_address,
    output wire [63:0] write_word
);
    `include "mlkem_instructions.vh"

    reg  [26:0] order;
    reg         begun, whole;
    reg  [11:0] half_place;
    wire [3:0]  bits = order[ENCODE_BITS_BIT+:4];
    wire        active, compressed, ends;
    wire [6:0]  pair;

    mlkem_sweep sweep (.clk(clk), .reset(reset), .start(start), .active(active), .pair(pair));

    assign transformed_address = {order[ENCODE_SLOT_BIT+:3], pair};
    assign first_address       = {order[ENCODE_FIRST_BIT+:3], pair};
    assign second_address      = {order[ENCODE_SECOND_BIT+:3], pair};

    reg  [23:0] first, second;
    wire [23:0] transformed_later, fields;

    always @(posedge clk) begin
        if (start) order <= operands;
        begun      <= start;
        whole      <= bits == 12;
        half_place <= 12'h800 >> bits;

        first  <= order[ENCODE_FIRST_DECODED_BIT] ? first_decoded : 24'd0;
        second <= order[ENCODE_SECOND_DECODED_BIT] ? second_decoded
                : order[ENCODE_SECOND_SUM_BIT] ? second_sum : 24'd0;

        if (begun) write_address <= order[ENCODE_TO_BIT+:10];
        else if (write) write_address <= write_address + 1'b1;
        done <= ends;
    end

    mlkem_delay #(.WIDTH(24), .CYCLES(3)) beside (
        .clk(clk), .d(transformed), .q(transformed_later)
    );

    genvar half;
    generate
        for (half = 0; half < 24; half = half + 12) begin : halves
            wire [11:0] addend, total;

            mlkem_adder addends (
                .clk(clk), .subtract(1'b0), .a(first[half+:12]), .b(second[half+:12]),
                .result(addend)
            );
            mlkem_adder adder (
                .clk(clk), .subtract(order[ENCODE_SUBTRACT_BIT]),
                .a(transformed_later[half+:12]), .b(addend), .result(total)
            );
            mlkem_compressor compressor (
                .clk(clk), .whole(whole), .half_place(half_place),
                .coefficient(total), .field(fields[half+:12])
            );
        end
    endgenerate

    delay_line #(.CYCLES(11)) to_packer (.clk(clk), .reset(reset), .d(active), .q(compressed));
    delay_line #(.CYCLES(14)) to_done (.clk(clk), .reset(reset), .d(pair == 7'd127), .q(ends));

    mlkem_packer packer (
        .clk(clk), .reset(reset), .bits(bits),
        .valid(compressed), .first(fields[11:0]), .second(fields[23:12]),
        .full(write), .word(write_word)
    );
endmodule

`default_nettype wire
