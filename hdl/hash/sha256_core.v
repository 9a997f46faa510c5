// SHA-256 compression, a round a cycle and a block every 68 cycles.
//
// No sum has more than three terms: h + K + W is formed a cycle early, and the a..d half of the
// state runs one round behind the e..h half.
// The digest is valid 73 cycles after the final block is accepted.
`default_nettype none

module sha256_core (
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
    output wire [255:0] digest        // first byte in the highest bits
);
    // Round t of e..h happens at step t + 3.
    localparam [6:0] FIRST_STEP = -7'd2, LAST_WORD_STEP = 15, LAST_STEP = 63;

    function [31:0] rotate(input [31:0] x, input integer by);
        rotate = (x >> by) | (x << (32 - by));
    endfunction

    reg [6:0] step;
    reg ready, taking, start_late, finish;
    reg [4:0] finish_late;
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
        step        <= start ? FIRST_STEP : step + {6'd0, !ready};
        start_late  <= start;
        finish      <= step == LAST_STEP - 1;
        finish_late <= {finish_late[3:0], finish};
        if (&step) taking <= 1;
        if (step == LAST_WORD_STEP) taking <= 0;
        if (finish) ready <= 1;
        if (start) ready <= 0;
        if (reset) begin
            step        <= LAST_STEP;
            ready       <= 1;
            taking      <= 1;
            start_late  <= 0;
            finish      <= 0;
            finish_late <= 0;
        end
    end

    // The message schedule, newest word first.
    reg [32*15-1:0] w;
    reg [31:0] older_terms, kw;
    wire [31:0] k;
    wire [31:0] w1 = w[32*1+:32], w13 = w[32*13+:32];
    wire [31:0] small_sigma0 = rotate(w13, 7) ^ rotate(w13, 18) ^ (w13 >> 3);
    wire [31:0] small_sigma1 = rotate(w1, 17) ^ rotate(w1, 19) ^ (w1 >> 10);

    sha256_constants constants (
        .clk  (clk),
        .round(step[5:0]),
        .value(k)
    );

    always @(posedge clk) begin
        older_terms <= w[32*5+:32] + small_sigma0 + w[32*14+:32];
        w <= {w[32*14-1:0], taking ? word : small_sigma1 + older_terms};
        kw <= k + w[31:0];
    end

    // d and h exist only inside the early sums.
    reg [31:0] a, b, c, e, f, g, hkw, dhkw, t1;
    wire load_a, load_e;
    wire [31:0] first_a, first_e;
    wire [31:0] big_sigma0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    wire [31:0] big_sigma1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    wire [31:0] majority = (a & b) | (a & c) | (b & c);
    wire [31:0] choice = (e & f) | (~e & g);

    always @(posedge clk) begin
        hkw  <= g + kw;
        dhkw <= b + g + kw;
        t1   <= hkw + big_sigma1 + choice;
        e    <= load_e ? first_e : dhkw + big_sigma1 + choice;
        f    <= e;
        g    <= f;
        a    <= load_a ? first_a : t1 + big_sigma0 + majority;
        b    <= a;
        c    <= b;
    end

    sha_chain #(
        .WORDS  (4),
        .INITIAL(128'h6a09e667_bb67ae85_3c6ef372_a54ff53a)
    ) chain_a (
        .clk        (clk),
        .reset      (reset),
        .wipe       (wipe),
        .load       (start_late),
        .from_result(from_result),
        .from_saved (from_saved),
        .save       (save),
        .word_valid (load_a),
        .word       (first_a),
        .finish     (finish_late[0]),
        .final_word (a),
        .result     (digest[255:128])
    );

    sha_chain #(
        .WORDS  (4),
        .INITIAL(128'h510e527f_9b05688c_1f83d9ab_5be0cd19)
    ) chain_e (
        .clk        (clk),
        .reset      (reset),
        .wipe       (wipe),
        .load       (start),
        .from_result(from_result),
        .from_saved (from_saved),
        .save       (save),
        .word_valid (load_e),
        .word       (first_e),
        .finish     (finish),
        .final_word (e),
        .result     (digest[127:0])
    );
endmodule

`default_nettype wire
