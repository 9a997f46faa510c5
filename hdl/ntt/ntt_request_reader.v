// Takes a request's words, singly or a polynomial at a time, and checks the packet as a whole. It
// is request_reader at twice the rate: a polynomial passes at M coefficients a cycle.
// Past the packet's end it gives zeros, which read as the instruction END.
`default_nettype none

module ntt_request_reader #(
    parameter integer M = 4  // coefficients in a row
) (
    input  wire            clk,
    input  wire            restart,
    input  wire            request_valid,
    output wire            request_ready,
    input  wire [63:0]     request_data,
    input  wire            request_last,
    input  wire            fetch_word,  // pulses, each answered by `fetched`
    input  wire            fetch_polynomial,
    input  wire [7:0]      last_word,   // of a polynomial
    output reg             fetched,
    output reg  [63:0]     word,        // with `fetched`
    output wire            row_valid,
    output wire [16*M-1:0] row,
    output reg             finished,    // the last word has been taken
    output reg             overrun,     // and more
    output reg             sound        // two cycles later: the words end in their own check word
);
    localparam integer ROWS = 4 / M;  // in a word

    reg            open, at_last, in_polynomial, taken;
    reg [7:0]      words_left;
    reg [ROWS-1:0] rows_left;
    reg [63:0]     rows, checksum;

    wire take = open && (request_valid || finished);

    // A word that is not the last is followed by another once its rows have had their cycles.
    // verilator lint_off UNUSED
    reg  [ROWS-1:0] paused;
    wire [ROWS:0]   pause = {paused, take && !at_last};
    // verilator lint_on UNUSED

    assign request_ready = open && !finished;
    assign row_valid     = rows_left[0];
    assign row           = rows[16*M-1:0];

    always @(posedge clk) begin
        open    <= fetch_word || fetch_polynomial || pause[ROWS-1] || (open && !take);
        paused  <= pause[ROWS-1:0];
        taken   <= take;
        fetched <= take && at_last;
        word    <= finished ? 64'd0 : request_data;

        if (fetch_word || fetch_polynomial) begin
            in_polynomial <= fetch_polynomial;
            at_last       <= fetch_word;
            words_left    <= last_word;
        end else if (take) begin
            at_last    <= words_left == 8'd1;
            words_left <= words_left - 1'b1;
        end

        if (take) begin
            finished <= finished || request_last;
            overrun  <= finished;
        end

        // With M = 1, the next instruction is taken while a polynomial's last rows still leave.
        rows_left <= taken && in_polynomial ? {ROWS{1'b1}} : rows_left >> 1;
        rows      <= (taken && in_polynomial) || ROWS == 1 ? word : rows >> 16 * M;

        if (taken) checksum <= {checksum[62:0], checksum[63]} ^ word;
        sound <= checksum == 0;

        if (restart) begin
            open      <= 1'b0;
            paused    <= 0;
            taken     <= 1'b0;
            fetched   <= 1'b0;
            finished  <= 1'b0;
            overrun   <= 1'b0;
            rows_left <= 0;
            checksum  <= 0;
        end
    end
endmodule

`default_nettype wire
