// Multiplies a polynomial mod 2^WIDTH by a ternary one in Z[x] / (x^N - 1), with M add/subtract
// units. It knows no bus. Words hold four coefficients, the lowest first.
//
// Load      Send the ceil(N / 4) words of the big operand. It stays in its slot.
// Multiply  Pulse `start`, send `weight` signed indices, take ceil(N / 4) words of product.
//           That is ceil(N / M) * weight cycles and a tail of about M / 4 + 20, whatever the data.
//           A block takes no less than about M / 4 + 14 cycles, however small the weight.
//
// Hold `n` and `slot` from an operation's start to its end, and run one operation at a time.
// `reset` abandons it. `wipe`, inside a longer reset, zeroes a place of each memory in each cycle.
// The deepest has 2,048.
`default_nettype none

module ternary_multiplier #(
    parameter integer M     = 8,  // 1 to 512
    parameter integer WIDTH = 11  // of a coefficient: 10 to 18, as block_ram allows
) (
    input  wire               clk,
    input  wire               reset,
    input  wire               wipe,
    input  wire [10:0]        n,       // 2 to 1536
    input  wire               slot,
    input  wire               load_valid,
    output wire               load_ready,
    input  wire [4*WIDTH-1:0] load_data,
    input  wire               load_last,
    input  wire               start,
    input  wire [10:0]        weight,  // 0 to N, read with `start`
    input  wire               index_valid,
    output wire               index_ready,
    input  wire [10:0]        index,
    input  wire               index_negative,
    output wire               result_valid,
    input  wire               result_ready,
    output wire [4*WIDTH-1:0] result_data,
    output wire               result_last
);
    // verilator lint_off DECLFILENAME
    generate
        if (M < 1 || M > 512) begin : check
            M_must_be_from_1_to_512 stop ();
        end
        if (WIDTH < 10 || WIDTH > 18) begin : check_width
            WIDTH_must_be_from_10_to_18 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    wire [3:0]         write_lanes;
    wire [9:0]         write_row;
    wire [4*WIDTH-1:0] write_data;

    operand_writer #(.M(M), .WIDTH(WIDTH)) writer (
        .clk(clk), .reset(reset), .wipe(wipe), .n(n), .slot(slot),
        .load_valid(load_valid), .load_ready(load_ready),
        .load_data(load_data), .load_last(load_last),
        .write_lanes(write_lanes), .write_row(write_row), .write_data(write_data)
    );

    wire        term_valid, term_negative, term_ends_block;
    wire [10:0] term_place;
    wire        block_is_final, buffer_freed;

    term_sequencer #(.M(M)) sequencer (
        .clk(clk), .reset(reset), .wipe(wipe), .n(n), .start(start), .weight(weight),
        .index_valid(index_valid), .index_ready(index_ready),
        .index(index), .index_negative(index_negative),
        .buffer_freed(buffer_freed),
        .term_valid(term_valid), .term_negative(term_negative), .term_place(term_place),
        .term_ends_block(term_ends_block), .block_is_final(block_is_final)
    );

    wire [WIDTH*(M+3)-1:0] window;

    operand_memory #(.M(M), .WIDTH(WIDTH)) operands (
        .clk(clk),
        .write_lanes(write_lanes), .write_row(write_row), .write_data(write_data),
        .read_row({slot, term_place[10:2]}), .window(window)
    );

    wire       valid, negative, ends_block;
    wire [1:0] offset;

    delay_line #(.WIDTH(5), .CYCLES(2)) to_units (
        .clk(clk), .reset(reset),
        .d({term_valid, term_negative, term_ends_block, term_place[1:0]}),
        .q({valid, negative, ends_block, offset})
    );

    wire               captured, shift;
    wire [4*WIDTH-1:0] chunk;

    unit_array #(.M(M), .WIDTH(WIDTH)) units (
        .clk(clk), .reset(reset),
        .valid(valid), .negative(negative), .offset(offset), .ends_block(ends_block),
        .window(window), .captured(captured), .shift(shift), .chunk(chunk)
    );

    localparam [5:0] NEARLY_FULL = 6'd24;

    wire               word_valid, word_last;
    wire [4*WIDTH-1:0] word;
    wire [5:0]         level;
    reg                room;

    always @(posedge clk) room <= level < NEARLY_FULL;

    result_packer #(.M(M), .WIDTH(WIDTH)) packer (
        .clk(clk), .reset(reset), .n(n), .start(start),
        .captured(captured), .block_is_final(block_is_final),
        .shift(shift), .chunk(chunk), .buffer_freed(buffer_freed),
        .room(room), .word_valid(word_valid), .word(word), .word_last(word_last)
    );

    lut_fifo #(.WIDTH(4 * WIDTH + 1), .DEPTH_BITS(5)) results (
        .clk(clk), .reset(reset), .wipe(wipe),
        .push(word_valid), .in_data({word_last, word}),
        .out_valid(result_valid), .out_ready(result_ready),
        .out_data({result_last, result_data}), .level(level)
    );
endmodule

`default_nettype wire
