// The side of a SHA core that faces its caller, so that no caller has to count the core's cycles.
//
// A block is accepted when `block_valid` and `block_ready` are both high, with its four flags.
// The core then reads the block from the caller as from a memory: `word_number` runs from 0 to 15,
// and each word is due three cycles after its number. `digest_valid` pulses after a final block.
`default_nettype none

module sha_handshake (
    input  wire       clk,
    input  wire       reset,
    input  wire       wipe,

    input  wire       block_valid,
    output wire       block_ready,
    input  wire       block_continues,  // the block before; with neither this nor the next,
    input  wire       block_resumes,    // from the saved state; a block begins a new text
    input  wire       block_saves,      // the state that it starts from
    input  wire       block_is_final,
    output reg  [3:0] word_number,
    output reg        digest_valid,

    output reg        start,            // pulse, with word number 0
    output reg        from_result,      // these three: sha_chain
    output reg        from_saved,
    output reg        save,
    input  wire       rounds_ready,     // a `start` may follow in the next cycle
    input  wire       rounds_end,       // pulse, before `rounds_ready` rises
    input  wire       result_due        // pulse: the block's result is whole in the next cycle
);
    reg running_final, finishing_final;  // the next block begins before this one's result is due

    wire accept = block_valid && block_ready;

    assign block_ready = rounds_ready && !start;

    always @(posedge clk) begin
        start        <= accept;
        digest_valid <= result_due && finishing_final;
        if (rounds_end) finishing_final <= running_final;
        if (word_number != 4'd15) word_number <= word_number + 1'b1;

        if (accept) begin
            word_number   <= 4'd0;
            from_result   <= block_continues;
            from_saved    <= block_resumes;
            save          <= block_saves;
            running_final <= block_is_final;
        end
        if (reset) begin
            start           <= 1'b0;
            digest_valid    <= 1'b0;
            running_final   <= 1'b0;
            finishing_final <= 1'b0;
            word_number     <= 4'd15;
        end
        // With these settings, sha_chain shifts zeros through its registers.
        if (wipe) begin
            from_result <= 1'b0;
            from_saved  <= 1'b0;
            save        <= 1'b1;
        end
    end
endmodule

`default_nettype wire
