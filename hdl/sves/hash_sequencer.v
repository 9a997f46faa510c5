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

    input  wire        counted,
    input  wire        descending,
    input  wire [7:0]  digests,
    input  wire        refill,       // pulse

    input  wire [2:0]  whole_blocks,
    input  wire [2:0]  final_block,
    input  wire        text_ends,    // pulse, with the last byte or after it
    output reg  [15:0] counter,
    output reg  [2:0]  read_block,   // the one last accepted
    output reg         padded,       // and whether it is the final one

    output reg         block_valid,  // these six: sha_handshake
    input  wire        block_ready,
    output wire        block_continues,
    output wire        block_resumes,
    output wire        block_saves,
    output reg         block_is_final
);
    reg [2:0]  block;
    reg [15:0] next_counter;
    reg        cleared, ended, complete;  // `complete` waits for final_block to settle
    reg        wanted, refilling, has_saved;
    reg        starts_tail, at_zero, digest_begun;

    wire accepted = block_valid && block_ready;

    assign block_saves     = starts_tail && !has_saved;
    assign block_resumes   = starts_tail && has_saved;
    assign block_continues = !block_resumes && block != 0;

    // The offer takes three cycles to follow an acceptance, for which time a core is never ready.
    always @(posedge clk) begin
        cleared        <= clear;
        ended          <= ended || text_ends;
        complete       <= ended;
        block_valid    <= complete ? wanted : block < whole_blocks;
        starts_tail    <= complete && block == whole_blocks;
        block_is_final <= complete && block == final_block;
        at_zero        <= next_counter == 0;
        digest_begun   <= accepted && block_is_final;

        if (accepted) begin
            read_block <= block;
            padded     <= block_is_final;
            has_saved  <= has_saved || starts_tail;
            block      <= block_is_final ? whole_blocks : block + 1'b1;
        end
        if (accepted || cleared) counter <= next_counter;

        if (refill) wanted <= 1'b1;
        if (digest_begun) begin
            if (!descending || refilling) next_counter <= next_counter + 1'b1;
            else next_counter <= at_zero ? {8'd0, digests} : next_counter - 1'b1;
            if (descending && at_zero) refilling <= 1'b1;
            if (!counted || refilling || (descending && at_zero)) wanted <= 1'b0;
        end
        if (cleared) next_counter <= descending ? {8'd0, digests - 8'd1} : 16'd0;

        if (clear) begin
            ended        <= 1'b0;
            complete     <= 1'b0;
            block_valid  <= 1'b0;
            digest_begun <= 1'b0;
            refilling    <= 1'b0;
            has_saved    <= 1'b0;
            padded       <= 1'b0;
            block        <= 3'd0;
            read_block   <= 3'd0;
            wanted       <= 1'b1;
        end
    end
endmodule

`default_nettype wire
