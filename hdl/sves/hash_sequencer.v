// Chooses the blocks that a SHA core compresses, and keeps the core busy while there are any.
// A text's whole blocks are hashed once, as they arrive. The state after them is saved, and only
// the one or two blocks that hold the counter are hashed again for each digest.
//
// `counted` low     One digest, of the bare text.
// `descending` low  Digests for counters 0, 1, 2 ... until the next `clear`.
// `descending` high Counters `digests` - 1 down to 0, the order in which libntru uses them; then
//                   one for each `refill`, from `digests` up.
`default_nettype none

module hash_sequencer (
    input  wire        clk,
    input  wire        clear,
    input  wire        wipe,

    input  wire        counted,
    input  wire        descending,
    input  wire [7:0]  digests,
    input  wire        refill,       // pulse

    input  wire [2:0]  whole_blocks,
    input  wire [2:0]  final_block,
    input  wire        text_ends,    // pulse, with the last byte or after it
    output reg  [15:0] counter,
    output reg  [6:0]  address,
    output reg         padded,

    input  wire        core_ready,
    output reg         core_start,
    output reg         from_result,
    output reg         from_saved,
    output reg         save,
    output reg         is_digest     // the core's next `done` ends a text
);
    reg [2:0]  block;
    reg [15:0] next_counter;
    reg        cleared, ended, complete;  // `complete` waits for final_block to settle
    reg        wanted, refilling, has_saved;
    reg        available, starts_tail, ends_tail, at_zero;
    reg        digest_begun;

    wire go = available && core_ready && !core_start;

    always @(posedge clk) begin
        cleared      <= clear;
        ended        <= ended || text_ends;
        complete     <= ended;
        available    <= complete ? wanted : block < whole_blocks;
        starts_tail  <= complete && block == whole_blocks;
        ends_tail    <= complete && block == final_block;
        at_zero      <= next_counter == 0;
        core_start   <= go;
        digest_begun <= go && ends_tail;

        if (&address[3:0]) is_digest <= padded;
        else address[3:0] <= address[3:0] + 1'b1;

        if (go) begin
            address     <= {block, 4'd0};
            padded      <= ends_tail;
            from_saved  <= starts_tail && has_saved;
            from_result <= !(starts_tail && has_saved) && block != 0;
            save        <= starts_tail && !has_saved;
            has_saved   <= has_saved || starts_tail;
            block       <= ends_tail ? whole_blocks : block + 1'b1;
        end
        if (core_start || cleared) counter <= next_counter;

        if (refill) wanted <= 1'b1;
        if (digest_begun) begin
            if (!descending || refilling) next_counter <= next_counter + 1'b1;
            else next_counter <= at_zero ? {8'd0, digests} : next_counter - 1'b1;
            if (descending && at_zero) refilling <= 1'b1;
            if (!counted || refilling || (descending && at_zero)) wanted <= 1'b0;
        end
        if (cleared) next_counter <= descending ? {8'd0, digests - 8'd1} : 16'd0;

        if (clear) begin
            {ended, complete, available, core_start, digest_begun} <= 0;
            {refilling, has_saved, padded, block} <= 0;
            address <= 7'd15;
            wanted  <= 1'b1;
        end
        if (wipe) {from_result, from_saved, save} <= 3'b001;
    end
endmodule

`default_nettype wire
