// Reads a polynomial into the response, and never stalls. A STORE moves M coefficients a cycle,
// each in 16 bits. PACK and COMPRESS move one a cycle, in `bits` bits.
`default_nettype none

module ntt_storer #(
    parameter integer M = 4  // coefficients in a row
) (
    input  wire            clk,
    input  wire            reset,
    input  wire [1:0]      modulus,
    input  wire [9:0]      last_index,
    input  wire            start,      // pulse. The next four hold from before it until `done`.
    input  wire [3:0]      operation,
    input  wire [4:0]      target,
    input  wire [4:0]      a,
    input  wire [3:0]      bits,
    output wire            done,       // pulse, after the last `push`

    output reg             reading,    // these four: ntt_core
    output reg  [4:0]      slot,
    output reg  [9:0]      index,
    input  wire [14*M-1:0] row,

    output reg             push,
    output reg  [63:0]     word
);
    `include "ntt_packets.vh"

    localparam [9:0] ROW = M[9:0];
    localparam integer READ_CYCLES = 4, ROUNDING_CYCLES = 3, PACKING_CYCLES = 4;

    // ---- Reading

    reg       whole_rows, compresses, counting, at_last;
    reg [9:0] position, before_last;

    always @(posedge clk) begin
        whole_rows  <= operation == NTT_STORE;
        compresses  <= operation == NTT_COMPRESS;
        slot        <= compresses ? target : a;
        before_last <= last_index & ~(whole_rows ? 2 * ROW - 1'b1 : 10'd1);

        counting <= !reset && (start || (counting && !at_last));
        position <= !counting ? 10'd0 : position + (whole_rows ? ROW : 10'd1);
        at_last  <= counting && position == before_last;
        reading  <= counting;
        index    <= position;
    end

    wire       row_valid;
    wire [1:0] lane;

    delay_line #(.WIDTH(3), .CYCLES(READ_CYCLES)) row_wait (
        .clk(clk), .reset(reset), .d({reading, index[1:0] & ROW[1:0] - 1'b1}), .q({row_valid, lane})
    );

    delay_line #(.CYCLES(1 + READ_CYCLES + ROUNDING_CYCLES + PACKING_CYCLES)) end_wait (
        .clk(clk), .reset(reset), .d(at_last), .q(done)
    );

    // ---- One coefficient at a time

    reg  [13:0] coefficient;
    wire [13:0] unrounded;
    wire [10:0] rounded;
    wire [15:0] piece;
    wire        value_valid, piece_valid;

    integer i;
    always @(posedge clk)
        for (i = 0; i < M; i = i + 1) if (i == 0 || lane == i[1:0]) coefficient <= row[14*i+:14];

    ntt_compressor compressor (
        .clk(clk), .modulus(modulus), .remainder(coefficient), .quotient(rounded)
    );

    delay_line #(.WIDTH(14), .CYCLES(ROUNDING_CYCLES - 1)) bypass (
        .clk(clk), .reset(1'b0), .d(coefficient), .q(unrounded)
    );

    delay_line #(.CYCLES(ROUNDING_CYCLES)) value_wait (
        .clk(clk), .reset(reset), .d(row_valid && !whole_rows), .q(value_valid)
    );

    ntt_field_packer packer (
        .clk(clk), .reset(reset), .bits(bits), .value_valid(value_valid),
        .value({unrounded[13:11], compresses ? rounded : unrounded[10:0]}),
        .piece_valid(piece_valid), .piece(piece)
    );

    // ---- Words, filled from the top

    reg [16*M-1:0] padded_row;
    reg [1:0]      lanes_filled;

    integer j;
    always @* for (j = 0; j < M; j = j + 1) padded_row[16*j+:16] = {2'd0, row[14*j+:14]};

    // verilator lint_off UNUSED
    wire [16*M+63:0] with_row = {padded_row, word};
    // verilator lint_on UNUSED

    always @(posedge clk) begin
        push <= 1'b0;
        if (piece_valid || (row_valid && whole_rows)) begin
            word                 <= whole_rows ? with_row[16*M+:64] : {piece, word[63:16]};
            {push, lanes_filled} <= {1'b0, lanes_filled} + (whole_rows ? ROW[2:0] : 3'd1);
        end
        if (reset) begin
            word         <= 0;
            lanes_filled <= 0;
            push         <= 1'b0;
        end
    end
endmodule

`default_nettype wire
