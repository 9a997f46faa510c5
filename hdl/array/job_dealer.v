// Cuts a bundle into jobs of the length that its header gives, and deals them to the engines in
// turn, from the first. A bundle that ends early cuts its last job short. Any other packet goes to
// all the engines at once, and so does a bundle with no jobs, which they refuse.
// It deals a word in every second cycle. The next packet waits until the response has ended.
`default_nettype none

module job_dealer #(
    parameter integer ENGINES = 3
) (
    input  wire               clk,
    input  wire               reset,

    input  wire               request_valid,
    output wire               request_ready,
    input  wire [63:0]        request_data,
    input  wire               request_last,

    output reg  [ENGINES-1:0] dealt_valid,
    input  wire [ENGINES-1:0] dealt_ready,
    output reg  [63:0]        dealt_data,
    output reg                dealt_last,

    output reg                begins,         // pulse: `dealt_data` is a packet's first word
    output reg                bundled,        // from then until the response ends
    input  wire               job_answered,   // pulse
    output reg                all_answered,   // the bundle is dealt, and no job is outstanding
    input  wire               response_ends   // pulse
);
    `include "array_packets.vh"

    localparam [ENGINES-1:0] NONE = 0, FIRST = 1, ALL = ~NONE;

    wire        word_valid, word_ready, word_last;
    wire [63:0] word;

    half_buffer #(.WIDTH(65)) requests (
        .clk(clk), .reset(reset),
        .in_valid(request_valid), .in_ready(request_ready), .in_data({request_last, request_data}),
        .out_valid(word_valid), .out_ready(word_ready), .out_data({word_last, word})
    );

    reg               under_way;  // from the header to the response's end
    reg               receiving;  // from the header to the request's end
    reg               offering;   // some engine has yet to take `dealt_data`
    reg [ENGINES-1:0] turn;
    reg [15:0]        job_words, words_left;
    reg               job_is_full;  // with the next word

    assign word_ready = !offering && (receiving || !under_way);

    wire take        = word_valid && word_ready;
    wire take_header = take && !receiving;
    wire take_job    = take && receiving && bundled;
    wire job_ends    = take_job && (job_is_full || word_last);

    wire [15:0] stated_words = word[BUNDLE_JOB_WORDS_BIT+:16];
    wire        opens_bundle = word[BUNDLE_MAGIC_BIT+:16] == BUNDLE_MAGIC && stated_words != 0
                            && !word_last;

    wire [ENGINES-1:0] recipients = receiving ? (bundled ? turn : ALL) : opens_bundle ? NONE : ALL;
    wire [ENGINES-1:0] waiting    = take ? recipients : dealt_valid & ~dealt_ready;

    always @(posedge clk) begin
        dealt_valid <= waiting;
        offering    <= waiting != NONE;
        if (!offering) begin
            dealt_data <= word;
            dealt_last <= word_last || (receiving && bundled && job_is_full);
        end

        begins <= take_header;
        if (take) receiving <= !word_last;
        if (take_header) begin
            under_way <= 1'b1;
            bundled   <= opens_bundle;
        end
        if (reset || response_ends) begin
            under_way <= 1'b0;
            bundled   <= 1'b0;
        end
        if (reset) begin
            dealt_valid <= NONE;
            offering    <= 1'b0;
            receiving   <= 1'b0;
        end
    end

    // Between packets these follow the word on offer, and so are ready for the first job.
    always @(posedge clk) begin
        job_is_full <= words_left == 16'd1;
        if (!under_way) begin
            job_words  <= stated_words;
            words_left <= stated_words;
            turn       <= FIRST;
        end else if (job_ends) begin
            words_left <= job_words;
            turn       <= {turn[ENGINES-2:0], turn[ENGINES-1]};
        end else if (take_job) begin
            words_left <= words_left - 1'b1;
        end
    end

    // Jobs dealt and not answered: up to three in each engine, and one on either side of them.
    reg [5:0] outstanding;

    always @(posedge clk) begin
        if (!under_way) outstanding <= 0;
        else if (job_ends != job_answered) outstanding <= outstanding + {{5{job_answered}}, 1'b1};
        all_answered <= bundled && !receiving && outstanding == 0;
    end
endmodule

`default_nettype wire
