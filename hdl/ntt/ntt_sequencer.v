// Turns an instruction into passes over a polynomial, and each pass into steps of M butterflies.
// Every step computes x + y w and x - y w; an operation only chooses where those come from.
//
// A transform takes a pass for each stage, and a product of pairs takes five. The rest take one.
// A step's result can be read by a step 24 cycles later. That is always so, but for a transform
// whose passes are 32 steps long, since a stage needs the one before it to be half a pass ahead.
`default_nettype none

module ntt_sequencer #(
    parameter integer M = 4  // butterflies
) (
    input  wire        clk,
    input  wire        reset,
    input  wire        pairs,       // the ring's transform stops a stage early
    input  wire [9:0]  last_index,  // n - 1
    input  wire        start,       // pulse, with the next six
    input  wire [3:0]  operation,
    input  wire [4:0]  target,
    input  wire [4:0]  a,
    input  wire [4:0]  b,
    input  wire [4:0]  c,
    input  wire [3:0]  bits,
    input  wire        row_valid,   // a load's next M coefficients have come

    output reg         inverse,     // these two hold until the next `start`
    output reg  [11:0] scale,

    output reg  [9:0]  index,       // the rest describe a step
    output reg  [9:0]  distance,    // between a butterfly's ends, or 0 if it has only one
    output reg         read_x,      // or else it is 0
    output reg         read_y,      // or else it is 1
    output reg  [1:0]  w_source,
    output reg  [4:0]  x_slot,
    output reg  [4:0]  y_slot,
    output reg  [4:0]  w_slot,
    output reg  [4:0]  write_slot,
    output reg         x_is_upper,
    output reg         y_is_upper,
    output reg         w_is_upper,
    output reg         write_lower,
    output reg         write_upper,
    output reg         sum_is_upper,
    output reg         releases,    // once this step is written, a store may follow behind it
    output reg         ends
);
    `include "ntt_packets.vh"
    `include "ntt_factors.vh"

    localparam [9:0] STRIDE = M[9:0], ONE_END = 10'h3ff;
    localparam [4:0] SCRATCH = NTT_SCRATCH_SLOT[4:0];

    wire to_transform = operation == NTT_FORWARD || operation == NTT_INVERSE;
    wire to_combine   = operation == NTT_ADD || operation == NTT_SUBTRACT;
    wire to_multiply  = operation == NTT_MULTIPLY || operation == NTT_MULTIPLY_ADD;

    // ---- The instruction, and the pass

    reg       loads, transforms, multiplies, subtracts, compresses, has_addend, rests;
    reg [4:0] addend, multiplicand, result;
    reg [9:0] below;  // the bits of an index below the one in which a butterfly's ends differ
    reg [4:0] term;   // one-hot, in a product of pairs
    reg       last_pass;

    // ---- The step

    reg       running, at_last;
    reg [9:0] position, before_last;
    reg [7:0] resting;

    wire advance   = running && (loads ? row_valid : !resting[0]);
    wire pass_ends = advance && at_last;

    always @(posedge clk) begin
        before_last <= (below[9] ? last_index : last_index >> 1) & ~(2 * STRIDE - 1'b1);
        last_pass   <= !start && (!transforms ? term[3:0] == 0
                                : inverse ? below == last_index >> 1 : below == {9'd0, pairs});
        resting     <= pass_ends && rests ? 8'hff : resting >> 1;

        if (advance) begin
            position <= at_last ? 10'd0 : position + STRIDE;
            at_last  <= position == before_last;
        end

        if (pass_ends) begin
            running <= !last_pass;
            term    <= term << 1;
            if (transforms) begin
                below        <= inverse ? {below[8:0], 1'b1} : below >> 1;
                addend       <= result;
                multiplicand <= result;
            end
        end

        if (start) begin
            loads        <= operation == NTT_LOAD;
            transforms   <= to_transform;
            inverse      <= operation == NTT_INVERSE;
            multiplies   <= to_multiply;
            subtracts    <= operation == NTT_SUBTRACT;
            compresses   <= operation == NTT_COMPRESS;
            has_addend   <= to_transform || to_combine || operation == NTT_MULTIPLY_ADD;
            rests        <= to_transform && M == 4 && !last_index[8];
            scale        <= operation == NTT_COMPRESS ? 12'd1 << bits : 12'd1;
            addend       <= to_multiply ? c : a;
            multiplicand <= to_combine ? b : a;
            w_slot       <= b;
            result       <= target;
            term         <= {4'd0, to_multiply && pairs};
            below        <= operation == NTT_FORWARD ? last_index >> 1
                          : operation == NTT_INVERSE ? {9'd0, pairs}
                          : to_multiply && pairs ? 10'd0 : ONE_END;
            running      <= 1'b1;
        end

        if (reset) begin
            running  <= 1'b0;
            at_last  <= 1'b0;
            position <= 10'd0;
            resting  <= 8'd0;
        end
    end

    // A product of pairs is (a0 + a1 X)(b0 + b1 X) + c0 + c1 X mod X^2 - gamma. With s for scratch:
    //
    //     term 0   s0      =      a1 b1
    //          1   s1      = c1 + a0 b1
    //          2   target1 = s1 + a1 b0
    //          3   s0      = c0 + s0 gamma
    //          4   target0 = s0 + a0 b0
    //
    // In that order the target may be any of the operands.
    wire adds_scratch = term[2] || term[4];
    wire makes_upper  = term[1] || term[2];

    always @(posedge clk) begin
        index        <= position & below | (position & ~below) << 1;
        distance     <= {below[8:0], 1'b1} & ~below;
        read_x       <= adds_scratch || (has_addend && !term[0]);
        read_y       <= !loads;
        w_source     <= loads ? FACTOR_LOADED : transforms || term[3] ? FACTOR_TWIDDLE
                      : multiplies ? FACTOR_SLOT : FACTOR_SCALE;
        x_slot       <= adds_scratch ? SCRATCH : addend;
        y_slot       <= term[3] ? SCRATCH : multiplicand;
        write_slot   <= term[0] || term[1] || term[3] ? SCRATCH : result;
        x_is_upper   <= makes_upper;
        y_is_upper   <= transforms || term[0] || term[2];
        w_is_upper   <= term[0] || term[1];
        write_lower  <= advance && !makes_upper;
        write_upper  <= advance && (transforms || makes_upper);
        sum_is_upper <= inverse || subtracts || makes_upper;
        releases     <= advance && last_pass && (transforms || compresses);
        ends         <= pass_ends && last_pass;
    end
endmodule

`default_nettype wire
