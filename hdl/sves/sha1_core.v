// SHA-1 compression, a round a cycle and a block every 85 cycles. e + K + W is formed a cycle
// early, so no sum has more than three terms.
//
// With `start` in cycle 0, the block's words are taken in cycles 3 to 18. `ready` rises in
// cycle 84 and allows a `start` in the next. `done` pulses in cycle 88, with the digest.
`default_nettype none

module sha1_core (
    input wire clk,
    input wire reset,
    input wire wipe,

    input  wire        start,
    input  wire        from_result,  // these three as in sha_chain, held until the next start
    input  wire        from_saved,
    input  wire        save,
    input  wire [31:0] word,
    output reg         ready,

    output reg          done,
    output wire [159:0] digest
);
    // `step` is the cycle number above. Round t happens at step t + 7, and reads K at t + 5.
    localparam [6:0] FIRST_WORD_STEP = 3, FIRST_K_STEP = 5, FINISH_STEP = 82;

    function [31:0] rotate(input [31:0] x, input integer by);
        rotate = (x << by) | (x >> (32 - by));
    endfunction

    reg [6:0] step;
    reg taking, finish;
    reg [4:0] finish_late;
    reg [1:0] k_stage, k_stage_late, f_stage;  // which 20 rounds

    always @(posedge clk) begin
        step <= start ? 7'd1 : step + {6'd0, !ready};
        finish <= step == FINISH_STEP - 1;
        {done, finish_late} <= {finish_late, finish};
        if (step == FIRST_WORD_STEP - 1) taking <= 1;
        if (step == FIRST_WORD_STEP + 15) taking <= 0;
        if (step == FIRST_K_STEP - 1) k_stage <= 0;
        if (step == FIRST_K_STEP + 19) k_stage <= 1;
        if (step == FIRST_K_STEP + 39) k_stage <= 2;
        if (step == FIRST_K_STEP + 59) k_stage <= 3;
        {f_stage, k_stage_late} <= {k_stage_late, k_stage};
        if (finish_late[0]) ready <= 1;
        if (start) ready <= 0;
        if (reset) begin
            step <= FINISH_STEP;
            k_stage <= 0;
            ready <= 1;
            taking <= 1;
            {done, finish_late, finish} <= 0;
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
        a <= load ? first_a : rotate(a, 5) + mixed + ekw;
        {b, c, d} <= {a, load ? b : rotate(b, 30), c};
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
