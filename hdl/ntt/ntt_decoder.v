// Holds an instruction, judges it, and keeps track of the slots that hold a polynomial.
// The instruction is the last word seen while `capture` was high. Its slots are ready a cycle after
// the operation, and the two verdicts a cycle after those.
`default_nettype none

module ntt_decoder (
    input  wire        clk,
    input  wire        capture,
    input  wire [63:0] word,
    input  wire        pairs,        // these two: the ring
    input  wire [1:0]  size,         // log2(n / 256)
    input  wire        fill_target,  // pulses
    input  wire        empty_all,
    output reg  [3:0]  operation,
    output reg  [4:0]  target,       // where each slot starts, in 256 coefficients
    output reg  [4:0]  a,
    output reg  [4:0]  b,
    output reg  [4:0]  c,
    output wire [3:0]  bits,
    output reg         malformed,
    output reg         lacks_operand
);
    `include "ntt_packets.vh"

    localparam [63:0] FIELDS = 64'hf << NTT_OPERATION_BIT | 64'h1f << NTT_TARGET_BIT
                             | 64'h1f << NTT_A_BIT | 64'h1f << NTT_B_BIT | 64'h1f << NTT_C_BIT;
    localparam [3:0]  TARGET = 4'b1000, A = 4'b0100, B = 4'b0010, C = 4'b0001, NONE = 4'b0000;

    reg [4:0]  target_field, a_field, b_field, c_field;
    reg        has_stray_bits;
    reg [31:0] filled;

    assign bits = b_field[3:0];

    always @(posedge clk) if (capture) begin
        operation      <= word[NTT_OPERATION_BIT+:4];
        target_field   <= word[NTT_TARGET_BIT+:5];
        a_field        <= word[NTT_A_BIT+:5];
        b_field        <= word[NTT_B_BIT+:5];
        c_field        <= word[NTT_C_BIT+:5];
        has_stray_bits <= |(word & ~FIELDS);
    end

    function is_slot(input [4:0] field, input [1:0] ring_size, input has_scratch);
        is_slot = ring_size[1] ? field[4:3] == 0 : ring_size[0] ? !field[4]
                : !has_scratch || field != NTT_SCRATCH_SLOT[4:0];
    endfunction

    // A bit for each field, as TARGET to C above.
    reg [3:0] named, exists, zero, empty;
    reg       known, counts_bits, bits_fit;

    always @(posedge clk) begin
        case (operation)
            NTT_LOAD:                               named <= TARGET;
            NTT_STORE, NTT_PACK:                    named <= A;
            NTT_FORWARD, NTT_INVERSE, NTT_COMPRESS: named <= TARGET | A;
            NTT_ADD, NTT_SUBTRACT, NTT_MULTIPLY:    named <= TARGET | A | B;
            NTT_MULTIPLY_ADD:                       named <= TARGET | A | B | C;
            default:                                named <= NONE;
        endcase
        exists <= {is_slot(target_field, size, pairs), is_slot(a_field, size, pairs),
                   is_slot(b_field, size, pairs), is_slot(c_field, size, pairs)};
        zero   <= {target_field == 0, a_field == 0, b_field == 0, c_field == 0};
        empty  <= {1'b0, !filled[a_field], !filled[b_field], !filled[c_field]};

        known       <= operation <= NTT_COMPRESS && !has_stray_bits;
        counts_bits <= operation == NTT_PACK || operation == NTT_COMPRESS;
        bits_fit    <= b_field != 0 && b_field <= (operation == NTT_PACK ? NTT_MAX_PACK_BITS[4:0]
                                                                : NTT_MAX_COMPRESS_BITS[4:0]);

        target <= target_field << size;
        a      <= a_field << size;
        b      <= b_field << size;
        c      <= c_field << size;

        malformed     <= !known || !(&(named & exists | ~named & zero | (counts_bits ? B : NONE)))
                      || (counts_bits && !bits_fit);
        lacks_operand <= |(named & empty);

        if (empty_all) filled <= 0;
        else if (fill_target) filled <= filled | 32'd1 << target_field;
    end
endmodule

`default_nettype wire
