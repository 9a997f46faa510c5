// The chaining value of a SHA core, moved a word a cycle with the last word first. Serial
// transfers need one adder and one multiplexer where parallel ones would need one for each word.
//
// A `load` pulse hands out the value that a block starts from, 2 cycles later, on `word`.
// A `finish` pulse adds that value to `final_word` over the following WORDS cycles, into
// `result`. The next `load` may come 2 cycles after `finish`.
// The three `from_`/`save` inputs are held from `load` until its last word.
`default_nettype none

module sha_chain #(
    parameter integer WORDS = 4,
    parameter [32*WORDS-1:0] INITIAL = 0  // first word in the highest bits
) (
    input wire clk,
    input wire reset,
    input wire wipe,

    input  wire        load,
    input  wire        from_result,  // continue the previous block's message
    input  wire        from_saved,   // resume from a saved value; with neither, from INITIAL
    input  wire        save,         // keep the value being loaded for `from_saved`
    output reg         word_valid,
    output reg  [31:0] word,

    input  wire                finish,
    input  wire [        31:0] final_word,
    output reg  [32*WORDS-1:0] result
);
    localparam integer TOP = 32 * (WORDS - 1);

    reg [WORDS-1:0] load_step, finish_step;  // one-hot
    reg loading, shifting;
    reg [32*WORDS-1:0] saved, base;  // shift registers with the last word on top

    wire loading_next = load || |load_step[WORDS-2:0];
    wire finishing_next = finish || |finish_step[WORDS-2:0];

    reg [31:0] next_word;
    integer k;
    always @* begin
        next_word = from_saved ? saved[TOP+:32] : 32'd0;
        for (k = 0; k < WORDS; k = k + 1) begin
            if (load_step[k] && from_result) next_word = next_word | result[32*k+:32];
            if (load_step[k] && !from_result && !from_saved)
                next_word = next_word | INITIAL[32*k+:32];
        end
    end

    wire [31:0] sum = base[TOP+:32] + final_word;

    integer w;
    always @(posedge clk) begin
        load_step <= {load_step[WORDS-2:0], load};
        finish_step <= {finish_step[WORDS-2:0], finish};
        loading <= loading_next || wipe;
        shifting <= loading_next || finishing_next || wipe;
        word_valid <= loading;
        word <= next_word;

        if (loading) saved <= {saved[TOP-1:0], save ? next_word : saved[TOP+:32]};
        if (shifting) base <= {base[TOP-1:0], next_word};
        for (w = 0; w < WORDS; w = w + 1) if (finish_step[w]) result[32*w+:32] <= sum;

        if (reset) begin
            load_step   <= 0;
            finish_step <= 0;
        end
        // With `save` high and `from_saved` low, a wipe shifts zeros through everything else.
        if (wipe) result <= 0;
    end
endmodule

`default_nettype wire
