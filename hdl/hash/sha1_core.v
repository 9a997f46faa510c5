// SHA-1 compression, a round a cycle and a block every 85 cycles. e + K + W is formed a cycle
// early, so no sum has more than three terms.
// The digest is valid 89 cycles after the final block is accepted.
`default_nettype none

module sha1_core (
    input  wire         clk,
    input  wire         reset,
    input  wire         wipe,

    input  wire         block_valid,  // down to `digest_valid`: see sha_handshake
    output wire         block_ready,
    input  wire         block_continues,
    input  wire         block_resumes,
    input  wire         block_saves,
    input  wire         block_is_final,
    output wire [3:0]   word_number,
    input  wire [31:0]  word,
    output wire         digest_valid,
    output wire [159:0] digest        // first byte in the highest bits
);
    // `step` counts the cycles since `start`. Round t happens at step t + 7, and reads K at t + 5.
    localparam [6:0] FIRST_WORD_STEP = 3, FIRST_K_STEP = 5, FINISH_STEP = 82;

    function [31:0] rotate(input [31:0] x, input integer by);
        rotate = (x << by) | (x >> (32 - by));
    endfunction

    reg [6:0] step;
    reg ready, taking, finish;
    reg [4:0] finish_late;
    reg [1:0] k_stage, k_stage_late, f_stage;  // which 20 rounds
    wire start, from_result, from_saved, save;

    sha_handshake handshake (
        .clk(clk), .reset(reset), .wipe(wipe),
        .block_valid(block_valid), .block_ready(block_ready),
        .block_continues(block_continues), .block_resumes(block_resumes),
        .block_saves(block_saves), .block_is_final(block_is_final),
        .word_number(word_number), .digest_valid(digest_valid),
        .start(start), .from_result(from_result), .from_saved(from_saved), .save(save),
        .rounds_ready(ready), .rounds_end(finish), .result_due(finish_late[4])
    );

    always @(posedge clk) begin
        step         <= start ? 7'd1 : step + {6'd0, !ready};
        finish       <= step == FINISH_STEP - 1;
        finish_late  <= {finish_late[3:0], finish};
        k_stage_late <= k_stage;
        f_stage      <= k_stage_late;
        if (step == FIRST_WORD_STEP - 1) taking <= 1;
        if (step == FIRST_WORD_STEP + 15) taking <= 0;
        if (step == FIRST_K_STEP - 1) k_stage <= 0;
        if (step == FIRST_K_STEP + 19) k_stage <= 1;
        if (step == FIRST_K_STEP + 39) k_stage <= 2;
        if (step == FIRST_K_STEP + 59) k_stage <= 3;
        if (finish_late[0]) ready <= 1;
        if (start) ready <= 0;
        if (reset) begin
            step        <= FINISH_STEP;
            k_stage     <= 0;
            ready       <= 1;
            taking      <= 1;
            finish      <= 0;
            finish_late <= 0;
        end
    end

    // The message schedule, newest word first.
    reg [32*16-1:0] w;
    reg [31:0] k, kw;
    wire [31:0] expanded = rotate(w[32*2+:32] ^ w[32*7+:32] ^ w[32*13+:32] ^ w[32*15+:32], 1);

    always @* begin
        case (k_stage)
            0: k = 32'h5a827999;
            1: k = 32'h6ed9eba1;
            2: k = 32'h8f1bbcdc;
            default: k = 32'hca62c1d6;
        endcase
    end

    always @(posedge clk) begin
        w  <= {w[32*15-1:0], taking ? word : expanded};
        kw <= k + w[32*1+:32];
    end

    // e exists only inside the early sum.
    reg [31:0] a, b, c, d, ekw, mixed;
    reg rotated_out;
    wire load;
    wire [31:0] first_a;

    always @* begin
        case (f_stage)
            0: mixed = (b & c) | (~b & d);
            2: mixed = (b & c) | (b & d) | (c & d);
            default: mixed = b ^ c ^ d;
        endcase
    end

    always @(posedge clk) begin
        ekw <= d + kw;
        a   <= load ? first_a : rotate(a, 5) + mixed + ekw;
        b   <= a;
        c   <= load ? b : rotate(b, 30);
        d   <= c;
        // The last e, d and c are earlier values of a, rotated.
        rotated_out <= finish || |finish_late[1:0];
    end

    sha_chain #(
        .WORDS  (5),
        .INITIAL(160'h67452301_efcdab89_98badcfe_10325476_c3d2e1f0)
    ) chain (
        .clk        (clk),
        .reset      (reset),
        .wipe       (wipe),
        .load       (start),
        .from_result(from_result),
        .from_saved (from_saved),
        .save       (save),
        .word_valid (load),
        .word       (first_a),
        .finish     (finish),
        .final_word (rotated_out ? rotate(a, 30) : a),
        .result     (digest)
    );
endmodule

`default_nettype wire
