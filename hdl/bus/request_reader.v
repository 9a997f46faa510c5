// Hands on a request's words, at most one in two cycles, and checks the packet as a whole.
// Past the packet's end it gives zeros, so a reader needs no way out of the middle of a record.
// The three flags describe the words taken since `restart`, three cycles after the latest.
`default_nettype none

module request_reader (
    input  wire        clk,
    input  wire        restart,
    input  wire        request_valid,
    output wire        request_ready,
    input  wire [63:0] request_data,
    input  wire        request_last,
    output reg         word_valid,
    input  wire        word_taken,
    output reg  [63:0] word,
    output reg         finished,  // the last word has been taken
    output reg         overrun,   // and more
    output reg         sound      // the words end in their own check word
);
    reg        ended, just_taken;
    reg [63:0] checksum;

    assign request_ready = !word_valid && !ended && !restart;

    always @(posedge clk) begin
        if (!word_valid) begin
            word_valid <= request_valid || ended;
            word       <= ended ? 64'd0 : request_data;
            ended      <= ended || (request_valid && request_last);
        end else if (word_taken) begin
            word_valid <= 1'b0;
            finished   <= ended;
            overrun    <= finished;
        end

        // `word` lasts for one more cycle after it is taken.
        just_taken <= word_taken;
        if (just_taken) checksum <= {checksum[62:0], checksum[63]} ^ word;
        sound <= checksum == 0;

        if (restart) begin
            word_valid <= 0;
            word       <= 0;
            ended      <= 0;
            finished   <= 0;
            overrun    <= 0;
            just_taken <= 0;
            checksum   <= 0;
        end
    end
endmodule

`default_nettype wire
