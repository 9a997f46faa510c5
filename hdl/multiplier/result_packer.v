// Empties the result buffer, up to four coefficients a cycle, into words of exactly four. When M
// is no multiple of four, a block's leftovers wait for the next block. Lanes past N are zero.
// It stops within three words of `room` falling.
`default_nettype none

module result_packer #(
    parameter integer M     = 8,
    parameter integer WIDTH = 11  // of a coefficient
) (
    input  wire               clk,
    input  wire               reset,
    input  wire [10:0]        n,
    input  wire               start,
    input  wire               captured,
    input  wire               block_is_final,
    output wire               shift,
    input  wire [4*WIDTH-1:0] chunk,           // two cycles after its `shift`
    output reg                buffer_freed,
    input  wire               room,
    output reg                word_valid,
    output reg  [4*WIDTH-1:0] word,
    output reg                word_last
);
    localparam integer LAST_CHUNK = (M - 1) / 4;
    localparam integer CHUNK_BITS = $clog2(LAST_CHUNK + 2);
    localparam integer REMAINDER  = M % 4;

    reg                  draining;
    reg [CHUNK_BITS-1:0] chunk_number;
    reg [8:0]            words_left;  // less one
    reg                  at_last_word;
    reg [1:0]            leftovers;

    // The final block runs on in whole chunks, since what lies past it lies past N.
    wire [1:0] fill          = REMAINDER == 0 ? 2'd0 : leftovers;
    wire       ends_buffer   = !block_is_final && chunk_number == LAST_CHUNK[CHUNK_BITS-1:0];
    wire [2:0] fill_after    = {1'b0, fill} + {1'b0, REMAINDER[1:0]};
    wire       completes     = !ends_buffer || REMAINDER == 0 || fill_after[2];
    wire       ends_product  = block_is_final && at_last_word;

    assign shift = draining && room;

    always @(posedge clk) begin
        if (reset) draining <= 1'b0;
        else if (captured) draining <= 1'b1;
        else if (shift && (ends_buffer || ends_product)) draining <= 1'b0;

        buffer_freed <= shift && ends_buffer;

        if (captured) chunk_number <= 0;
        else if (shift) chunk_number <= chunk_number + 1'b1;

        if (start) begin
            words_left   <= n[10:2] - {8'd0, n[1:0] == 0};
            at_last_word <= n <= 11'd4;
            leftovers    <= 2'd0;
        end else if (shift) begin
            if (completes) words_left <= words_left - 1'b1;
            if (completes) at_last_word <= words_left == 9'd1;
            if (ends_buffer) leftovers <= fill_after[1:0];
        end
    end

    wire       chunk_valid, chunk_completes, chunk_last;
    wire [1:0] chunk_fill;

    delay_line #(.WIDTH(5), .CYCLES(2)) to_chunk (
        .clk  (clk),
        .reset(reset),
        .d    ({shift, shift && completes, ends_product, fill}),
        .q    ({chunk_valid, chunk_completes, chunk_last, chunk_fill})
    );

    always @(posedge clk) begin
        word_valid <= chunk_completes && !reset;
        word_last  <= chunk_last;
    end

    wire [3:0] padding = n[1:0] == 0 ? 4'b0000 : 4'b1111 << n[1:0];

    genvar lane;
    generate
        for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
            wire [1:0] source = lane[1:0] - chunk_fill;
            wire       taken  = lane < chunk_fill;
            wire       past_n = chunk_last && padding[lane];

            wire [2*WIDTH-1:0] pair    = source[1] ? chunk[2*WIDTH+:2*WIDTH] : chunk[0+:2*WIDTH];
            wire [WIDTH-1:0]   rotated = source[0] ? pair[WIDTH+:WIDTH] : pair[0+:WIDTH];
            reg  [WIDTH-1:0]   waiting;

            always @(posedge clk) begin
                if (reset) waiting <= {WIDTH{1'b0}};
                else if (chunk_valid && (chunk_completes || !taken)) waiting <= rotated;

                word[WIDTH*lane+:WIDTH] <= past_n ? {WIDTH{1'b0}} : taken ? waiting : rotated;
            end
        end
    endgenerate
endmodule

`default_nettype wire
