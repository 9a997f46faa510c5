// Cuts a packed polynomial's 64-bit words into groups of four 11-bit coefficients.
// After `start` it takes just the words that groups 0 to `last_group` touch, and gives a group a
// cycle. The last group's lanes past N are passed on as they come.
`default_nettype none

module coefficient_unpacker (
    input  wire        clk,
    input  wire        reset,
    input  wire [8:0]  last_group,  // at least 1
    input  wire        start,
    input  wire        word_valid,
    output wire        word_taken,
    input  wire [63:0] word,
    output reg         group_valid,
    input  wire        group_ready,
    output reg  [43:0] group,
    output reg         group_last
);
    reg [59:0] earlier;  // the word before, less the nibble that is always used at once
    reg [3:0]  used;     // nibbles of `earlier`
    reg        needs_word, running, at_last;
    reg [8:0]  left;

    wire [103:0] window    = {word[43:0], earlier};
    wire [3:0]   next_used = used + 4'd11;
    wire         has_room  = !group_valid || group_ready;
    wire         advance   = running && has_room && (word_valid || !needs_word);

    assign word_taken = advance && needs_word;

    always @(posedge clk) begin
        if (has_room) begin
            group_valid <= advance;
            group       <= window[{1'b0, used, 2'd0}+:44];
            group_last  <= at_last;
        end
        if (word_taken) earlier <= word[63:4];
        if (advance) begin
            used       <= next_used;
            needs_word <= next_used > 4'd4;
            left       <= left - 1'b1;
            at_last    <= left == 1;
            running    <= !at_last;
        end
        if (start || reset) begin
            used       <= 4'd15;
            needs_word <= 1'b1;
            left       <= last_group;
            at_last    <= 1'b0;
            running    <= !reset;
        end
        if (reset) begin
            group_valid <= 0;
            earlier     <= 0;
        end
    end
endmodule

`default_nettype wire
