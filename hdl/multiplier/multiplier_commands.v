// Reads request packets, drives a ternary_multiplier, and writes one response for each request.
// A request is known to be whole and sound before any of its product leaves. Any other is dropped
// up to its last word and answered by a trailer alone, which says why.
// The request comes from a register that holds each word until `request_ready`.
`default_nettype none

module multiplier_commands (
    input  wire        clk,
    input  wire        reset,

    input  wire        request_valid,
    output wire        request_ready,
    input  wire [63:0] request_data,
    input  wire        request_last,
    input  wire        request_partial,  // some of the word's bytes are missing
    output wire        response_valid,
    input  wire        response_ready,
    output wire [63:0] response_data,
    output wire        response_last,
    output wire        idle,             // between packets
    output wire        working,          // not waiting for a request word
    output reg         refused,          // pulse

    output reg         core_reset,
    output wire [10:0] n,
    output reg         slot,
    output wire        load_valid,
    input  wire        load_ready,
    output wire [43:0] load_data,
    output wire        load_last,
    output wire        start,
    output wire [10:0] weight,
    output reg         index_valid,
    input  wire        index_ready,
    output wire [10:0] index,
    output wire        index_negative,
    input  wire        result_valid,
    output wire        result_ready,
    input  wire [43:0] result_data,
    input  wire        result_last
);
    `include "ntru_packets.vh"

    // One flip-flop for each state.
    localparam integer HEADER  = 0,
                       COMPARE = 1,
                       DECIDE  = 2,
                       LOAD    = 3,
                       START   = 4,
                       INDICES = 5,
                       VERDICT = 6,
                       PRODUCT = 7,
                       DISCARD = 8,
                       TRAILER = 9;

    reg [TRAILER:0] state;

    function [TRAILER:0] only(input integer which);
        only = 1 << which;
    endfunction

    // ---- The header, checked over two cycles

    reg        loads, multiplies, well_formed;
    reg [10:0] header_n, header_weight;
    reg [10:0] slot_n[0:1];  // zero while the slot is empty
    reg        header_ok, operand_ok, has_indices;

    assign n      = header_n;
    assign weight = header_weight;

    always @(posedge clk) begin
        if (state[HEADER]) begin
            loads         <= request_data[HEADER_LOAD_BIT];
            multiplies    <= request_data[HEADER_MULTIPLY_BIT];
            slot          <= request_data[HEADER_SLOT_BIT];
            header_n      <= request_data[HEADER_N_BIT+:11];
            header_weight <= request_data[HEADER_WEIGHT_BIT+:11];
            well_formed   <= request_data[HEADER_MAGIC_BIT+:16] == PACKET_MAGIC
                          && request_data[HEADER_WEIGHT_BIT+11+:5] == 0
                          && request_data[HEADER_N_BIT+11+:5] == 0
                          && request_data[HEADER_SLOT_BIT+1+:7] == 0
                          && request_data[HEADER_MULTIPLY_BIT+1+:6] == 0;
        end
        header_ok   <= well_formed && (loads || multiplies) && header_weight <= header_n
                    && header_n >= MIN_N[10:0] && header_n <= MAX_N[10:0];
        operand_ok  <= loads || header_n == (slot ? slot_n[1] : slot_n[0]);
        has_indices <= multiplies && header_weight != 0;
    end

    // ---- The payload: `left` counts coefficients down in fours, then indices in ones

    reg [10:0] left;
    reg        at_final;  // the next load word, or the next index, is the final one
    reg [1:0]  lane;
    reg [15:0] signed_index;
    reg        bad_index, seen_last, seen_partial;

    wire take_load  = load_valid && load_ready;
    wire take_index = state[INDICES] && request_valid && (!index_valid || index_ready);
    wire take_word  = request_valid && request_ready;
    wire ends_load  = take_load && (at_final || request_last);
    wire ends_terms = take_word && (at_final || request_last);

    assign request_ready = state[HEADER] || (state[LOAD] && load_ready)
                        || (state[INDICES] && (!index_valid || index_ready) && (at_final || &lane))
                        || (state[DISCARD] && !seen_last);

    assign load_valid = state[LOAD] && request_valid;
    assign load_last  = at_final;
    assign load_data  = {request_data[48+:11], request_data[32+:11],
                         request_data[16+:11], request_data[0+:11]};

    assign start          = state[START] && multiplies;
    assign index          = signed_index[10:0];
    assign index_negative = signed_index[INDEX_NEGATIVE_BIT];

    always @(posedge clk) begin
        if (state[DECIDE]) begin
            left     <= header_n;
            at_final <= header_n <= 11'd4;
        end else if (state[START]) begin
            left     <= header_weight;
            at_final <= header_weight == 11'd1;
        end else if (take_load || take_index) begin
            left     <= left - (state[LOAD] ? 11'd4 : 11'd1);
            at_final <= left[10:4] == 0 && left[3:0] <= (state[LOAD] ? 4'd8 : 4'd2);
        end

        if (state[START]) lane <= 2'd0;
        else if (take_index) lane <= lane + 1'b1;

        if (reset) signed_index <= 16'd0;
        else if (take_index) signed_index <= request_data[16*lane+:16];

        index_valid <= !core_reset && (take_index || (index_valid && !index_ready));

        if (state[HEADER]) bad_index <= 1'b0;
        else if (index_valid && signed_index[14:0] >= {4'd0, header_n}) bad_index <= 1'b1;

        if (take_word) begin
            seen_last    <= request_last;
            seen_partial <= request_partial || (seen_partial && !state[HEADER]);
        end
    end

    // ---- The packet's course

    reg [7:0] refusal;
    reg       cut_short;

    always @(posedge clk) begin
        if (state[HEADER]) begin
            if (request_valid) state <= only(COMPARE);
            refusal   <= REFUSAL_NONE;
            cut_short <= 1'b0;
        end
        if (state[COMPARE]) state <= only(DECIDE);
        if (state[DECIDE]) begin
            if (!header_ok) refusal <= REFUSAL_BAD_HEADER;
            else if (!operand_ok) refusal <= REFUSAL_NO_OPERAND;
            else if (loads && seen_last) refusal <= REFUSAL_TOO_SHORT;
            state <= !header_ok || !operand_ok || (loads && seen_last) ? only(DISCARD)
                   : loads ? only(LOAD) : only(START);
        end
        if (ends_load) begin
            cut_short <= !at_final;
            state     <= at_final ? only(START) : only(VERDICT);
        end
        if (state[START]) begin
            cut_short <= has_indices && seen_last;
            state     <= has_indices && !seen_last ? only(INDICES) : only(VERDICT);
        end
        if (state[INDICES] && ends_terms) begin
            cut_short <= !at_final;
            state     <= only(VERDICT);
        end
        if (state[VERDICT] && !index_valid) begin
            if (seen_partial) refusal <= REFUSAL_PARTIAL_WORD;
            else if (cut_short) refusal <= REFUSAL_TOO_SHORT;
            else if (!seen_last) refusal <= REFUSAL_TOO_LONG;
            else if (bad_index) refusal <= REFUSAL_BAD_INDEX;
            state <= seen_partial || cut_short || !seen_last || bad_index ? only(DISCARD)
                   : multiplies ? only(PRODUCT) : only(TRAILER);
        end
        if (state[PRODUCT] && result_valid && response_ready && result_last) state <= only(TRAILER);
        if (state[DISCARD] && seen_last) state <= only(TRAILER);
        if (state[TRAILER] && response_ready) state <= only(HEADER);
        if (reset) state <= only(HEADER);

        refused    <= state[DISCARD] && seen_last;
        core_reset <= reset || state[DISCARD];
    end

    // A slot is empty from the start of its load until the whole packet has proved sound.
    wire load_proved = loads && state[TRAILER] && refusal == REFUSAL_NONE;

    always @(posedge clk) begin
        if (reset || (state[LOAD] && !slot)) slot_n[0] <= 11'd0;
        else if (load_proved && !slot) slot_n[0] <= header_n;

        if (reset || (state[LOAD] && slot)) slot_n[1] <= 11'd0;
        else if (load_proved && slot) slot_n[1] <= header_n;
    end

    assign result_ready   = state[PRODUCT] && response_ready;
    assign response_valid = state[TRAILER] || (state[PRODUCT] && result_valid);
    assign response_last  = state[TRAILER];
    assign response_data  = state[TRAILER] ? {PACKET_MAGIC, 40'd0, refusal}
                          : {5'd0, result_data[33+:11], 5'd0, result_data[22+:11],
                             5'd0, result_data[11+:11], 5'd0, result_data[0+:11]};

    assign idle    = state[HEADER];
    assign working = request_valid || !(state[HEADER] || state[LOAD] || state[INDICES]);
endmodule

`default_nettype wire
