// Montgomery multiplication in Orup's form, a limb in each cycle. A pass over the limbs makes
//
//     S = (S >> M) + digit * A + quotient * N,    where quotient = S mod 2**M.
//
// N is the inverse of 2**M by the true modulus, which is why the quotient costs no multiplication.
// The digits are B's limbs, and then two zeros. The last S is the result.
//
// Nothing stalls. A limb's tags come in cycle 0, its pass's digit in cycle 4 if it is the first,
// and the limbs of A and N in cycle 5. The limb of S shows in cycle 12 + log2(M), so a pass must
// last 7 + log2(M) cycles for its quotient to reach the next. Between multiplications `first`,
// `opening` and `no_digit` are high, which flushes every register here.
`default_nettype none

module montgomery_multiplier #(
    parameter integer M = 64  // bits in a limb
) (
    input  wire         clk,
    input  wire         reset,
    input  wire         wipe,

    input  wire         valid,        // the tags: there is a limb,
    input  wire         first,        // the lowest,
    input  wire         last,         // or the highest, which N lacks;
    input  wire         opening,      // the pass starts from S = 0,
    input  wire         no_digit,     // is past the limbs of B,
    input  wire         closing,      // or gives the result

    input  wire [M-1:0] a_limb,
    input  wire [M-1:0] shared_limb,  // the digit, and then N's limbs

    output reg          draining,     // some of a result is still to come
    output wire         result_valid,
    output wire         result_first,
    output wire [M-1:0] result
);
    // The cycle in which each stage has a limb at its inputs.
    localparam integer DIGIT    = 4,
                       OPERANDS = 5,
                       MULTIPLY = 6,
                       ADDEND   = MULTIPLY + 2 + $clog2(M),
                       RESOLVE  = ADDEND + 3,
                       RESULT   = RESOLVE + 1;

    // Bit k of each is the tag of k cycles ago.
    reg [RESULT+1:1] valid_at, last_at;
    reg [RESULT:1]   first_at, result_at;
    reg [ADDEND-1:1] opening_at;
    reg [DIGIT:1]    no_digit_at;

    always @(posedge clk) begin
        valid_at    <= {valid_at[RESULT:1], valid};
        last_at     <= {last_at[RESULT:1], last};
        first_at    <= {first_at[RESULT-1:1], first};
        opening_at  <= {opening_at[ADDEND-2:1], opening};
        no_digit_at <= {no_digit_at[DIGIT-1:1], no_digit};
        result_at   <= reset ? {RESULT{1'b0}} : {result_at[RESULT-1:1], valid && closing};
        draining    <= result_at != 0;
    end

    assign result_valid = result_at[RESULT];
    assign result_first = first_at[RESULT];

    reg [M-1:0] a, n, next_digit, digit, next_quotient, quotient;

    always @(posedge clk) begin
        a <= a_limb;
        n <= last_at[OPERANDS] ? {M{1'b0}} : shared_limb;
        if (first_at[DIGIT]) next_digit <= no_digit_at[DIGIT] ? {M{1'b0}} : shared_limb;
        if (first_at[RESULT]) next_quotient <= result;
        if (first_at[MULTIPLY]) begin
            digit    <= next_digit;
            quotient <= opening_at[MULTIPLY] ? {M{1'b0}} : next_quotient;
        end
    end

    reg  [M:0]   addend;
    wire [M-1:0] low;
    wire [M:0]   high, top;

    limb_multiplier #(.M(M)) multiplier (
        .clk(clk), .a(a), .n(n), .b(digit), .q(quotient), .addend(addend), .low(low), .high(high)
    );

    carry_resolver #(.M(M)) resolver (
        .clk(clk), .first(first_at[RESOLVE]), .low(low), .high(high), .limb(result), .top(top)
    );

    // S >> M waits here for the next pass. Its top has one more bit than a limb, and is written
    // in the cycle that the next quotient leaves free.
    localparam integer SLICES = M / 16, STORED = 17 * SLICES;

    reg  [7:0]        write_place, read_place;
    reg  [STORED-1:0] to_store;
    // verilator lint_off UNUSED
    wire [STORED-1:0] fetched;
    // verilator lint_on UNUSED

    always @* begin
        to_store      = {STORED{1'b0}};
        to_store[M:0] = last_at[RESULT+1] ? top : {1'b0, result};
    end

    always @(posedge clk) begin
        write_place <= first_at[RESULT] ? 8'd0 : write_place + 1'b1;
        read_place  <= first_at[ADDEND-4] ? 8'd0 : read_place + 1'b1;
        addend      <= opening_at[ADDEND-1] ? {M + 1{1'b0}} : fetched[M:0];
    end

    wide_ram #(.SLICES(SLICES), .SLICE_WIDTH(17), .ADDRESS_BITS(8)) partial_sum (
        .clk(clk), .wipe(wipe),
        .write(valid_at[RESULT+1]), .write_address(write_place), .write_data(to_store),
        .read_address(read_place), .read_data(fetched)
    );
endmodule

`default_nettype wire
