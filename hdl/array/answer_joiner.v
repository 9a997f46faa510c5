// Joins the answers to a bundle's jobs into one response: their records, one check word, and a
// trailer with the first refusal. The check word starts from the bundle's tag, so that no part of
// an earlier response can pass for this one. The answer to any other packet goes through as it is.
// It passes a word in every second cycle.
`default_nettype none

module answer_joiner (
    input  wire        clk,
    input  wire        reset,

    input  wire        begins,           // down to `response_ends`: job_dealer
    input  wire        bundled,
    input  wire [31:0] tag,              // with `begins`
    output reg         job_answered,
    input  wire        all_answered,
    output reg         response_ends,

    input  wire        collected_valid,
    output wire        collected_ready,
    input  wire [63:0] collected_data,
    input  wire        collected_last,

    output wire        response_valid,
    input  wire        response_ready,
    output wire [63:0] response_data,
    output wire        response_last,
    output reg         refused           // pulse
);
    `include "trailer.vh"

    localparam [2:0] IDLE    = 3'd0,
                     PASS    = 3'd1,  // a packet that is no bundle
                     RECORDS = 3'd2,
                     CHECK   = 3'd3,
                     TRAILER = 3'd4;

    (* fsm_encoding = "one-hot" *) reg [2:0] state;

    // A job's word waits here for the next. If that is the trailer, this was the job's check word.
    reg [63:0] held;
    reg        holding;

    reg [63:0] checksum;
    reg [7:0]  refusal;
    reg        just_sent;
    wire       room;

    assign collected_ready = room;

    wire        take    = collected_valid && room;
    wire [63:0] rotated = {checksum[62:0], checksum[63]};

    wire        out_valid = state == PASS ? collected_valid
                          : state == RECORDS ? collected_valid && holding && !collected_last
                          : state == CHECK || state == TRAILER;
    wire        out_last  = state == PASS ? collected_last : state == TRAILER;
    wire [63:0] out_data  = state == PASS ? collected_data
                          : state == CHECK ? rotated
                          : state == TRAILER ? {TRAILER_MAGIC, 40'd0, refusal} : held;

    half_buffer #(.WIDTH(65)) responses (
        .clk(clk), .reset(reset),
        .in_valid(out_valid), .in_ready(room), .in_data({out_last, out_data}),
        .out_valid(response_valid), .out_ready(response_ready),
        .out_data({response_last, response_data})
    );

    always @(posedge clk) begin
        just_sent     <= out_valid && room;
        response_ends <= out_valid && room && out_last;
        job_answered  <= take && collected_last;
        refused       <= take && collected_last && collected_data[7:0] != REFUSAL_NONE;

        if (take) begin
            held    <= collected_data;
            holding <= !collected_last;
        end
        if (just_sent) checksum <= rotated ^ response_data;
        if (take && collected_last && refusal == REFUSAL_NONE) refusal <= collected_data[7:0];

        case (state)
            IDLE: if (begins) begin
                checksum <= {32'd0, tag};
                refusal  <= REFUSAL_NONE;
                state    <= bundled ? RECORDS : PASS;
            end
            PASS:    if (take && collected_last) state <= IDLE;
            RECORDS: if (all_answered) state <= CHECK;
            CHECK:   if (room) state <= TRAILER;
            TRAILER: if (room) state <= IDLE;
            default: state <= IDLE;
        endcase

        if (reset) begin
            held     <= 0;
            holding  <= 0;
            checksum <= 0;
            refusal  <= REFUSAL_NONE;
            state    <= IDLE;
        end
    end
endmodule

`default_nettype wire
