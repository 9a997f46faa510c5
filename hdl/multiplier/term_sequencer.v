// Runs through the ternary operand once for each block of M outputs, one term a cycle, and says
// where in the big operand each term's window starts: (block's first output - index) mod N.
// The first block takes the indices as they arrive; later blocks replay them from memory.
// A block's last term waits for the result buffer, so the pipeline needs no other flow control.
// A term leaves five cycles after it is issued.
`default_nettype none

module term_sequencer #(
    parameter integer M = 8
) (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire [10:0] n,
    input  wire        start,
    input  wire [10:0] weight,
    input  wire        index_valid,
    output wire        index_ready,
    input  wire [10:0] index,
    input  wire        index_negative,
    input  wire        buffer_freed,     // pulse: the block before has left the result buffer
    output wire        term_valid,
    output wire        term_negative,
    output reg  [10:0] term_place,
    output wire        term_ends_block,  // also without a term, when the weight is zero
    output reg         block_is_final    // steady from a block's end until its buffer is freed
);
    reg        running;
    reg        just_started;
    reg        replaying;
    reg        no_terms;
    reg        buffer_free;
    reg        at_last;       // the next term is its block's last
    reg        single;        // every term is
    reg [10:0] before_last;   // the number of the term before a block's last
    reg [10:0] term;
    reg [10:0] block_start;
    reg [11:0] block_end;

    initial term = 0;

    wire may_issue  = running && (!at_last || buffer_free);
    wire issue      = may_issue && (replaying || index_valid);
    wire ends_block = issue && at_last;

    assign index_ready = may_issue && !replaying;

    // Blocks end at least a pipeline apart, so what follows an end can take its time.
    reg ended;
    reg final_block;

    always @(posedge clk) begin
        ended       <= ends_block && !reset;
        final_block <= block_end >= {1'b0, n};

        if (start) begin
            no_terms    <= weight == 0;
            single      <= weight[10:1] == 0;
            at_last     <= weight[10:1] == 0;
            replaying   <= weight == 0;
            before_last <= weight - 11'd2;
            block_end   <= M[11:0];
        end else begin
            if (issue) at_last <= single || (!at_last && term == before_last);
            if (ends_block) replaying <= 1'b1;
            if (ended) block_end <= block_end + M[11:0];
        end

        if (!wipe && (reset || ends_block)) term <= 0;
        else if (wipe || issue) term <= term + 1'b1;

        if (reset) running <= 1'b0;
        else if (start) running <= 1'b1;
        else if (ends_block && final_block) running <= 1'b0;

        // Free only from the cycle after the start, by when final_block is known.
        if (reset || start || ends_block) buffer_free <= 1'b0;
        else if (buffer_freed || (running && just_started)) buffer_free <= 1'b1;

        just_started <= start;
        if (ends_block) block_is_final <= final_block;
    end

    // Port A shows what it writes, so arriving and replayed indices take the same path.
    reg         store;
    reg  [10:0] address;
    reg  [11:0] arriving;
    wire [11:0] stored;
    reg  [11:0] current;
    reg  [11:0] difference;

    // verilator lint_off PINCONNECTEMPTY
    block_ram #(.WIDTH(12), .ADDRESS_BITS(11)) indices (
        .clk         (clk),
        .a_write     (store),
        .a_address   (address),
        .a_write_data(arriving),
        .a_read_data (stored),
        .b_address   (11'd0),
        .b_read_data ()
    );
    // verilator lint_on PINCONNECTEMPTY

    wire current_valid, current_ends_block;

    delay_line #(.WIDTH(2), .CYCLES(3)) to_current (
        .clk  (clk),
        .reset(reset),
        .d    ({issue && !no_terms, ends_block}),
        .q    ({current_valid, current_ends_block})
    );

    always @(posedge clk) begin
        store      <= wipe || (index_valid && index_ready);
        address    <= term;
        arriving   <= reset ? 12'd0 : {index_negative, index};
        current    <= stored;
        difference <= {1'b0, block_start} - {1'b0, current[10:0]};
        term_place <= difference[10:0] + (difference[11] ? n : 11'd0);

        if (start || reset) block_start <= 0;
        else if (current_ends_block) block_start <= block_start + M[10:0];
    end

    delay_line #(.WIDTH(3), .CYCLES(2)) to_place (
        .clk  (clk),
        .reset(reset),
        .d    ({current_valid, current_valid && current[11], current_ends_block}),
        .q    ({term_valid, term_negative, term_ends_block})
    );
endmodule

`default_nettype wire
