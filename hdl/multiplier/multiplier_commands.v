// Reads request packets, drives a ternary_multiplier, and writes one response for each request.
// A request is known to be whole and sound before any of its product leaves. Any other is dropped
// up to its last word and answered by a trailer alone, which says why.
// The core works mod 2^WIDTH, so a smaller modulus only clears the top bits of the product.
// The request comes from a register that holds each word until `request_ready`.
`default_nettype none

module multiplier_commands #(
    parameter integer WIDTH = 11  // of the core's coefficients, 11 to 13: the largest modulus
) (
    input  wire               clk,
    input  wire               reset,

    input  wire               request_valid,
    output wire               request_ready,
    input  wire [63:0]        request_data,
    input  wire               request_last,
    input  wire               request_partial,  // some of the word's bytes are missing
    output wire               response_valid,
    input  wire               response_ready,
    output wire [63:0]        response_data,
    output wire               response_last,
    output wire               idle,             // between packets
    output wire               working,          // not waiting for a request word
    output reg                refused,          // pulse

    output reg                core_reset,
    output wire [10:0]        n,
    output reg                slot,
    output wire               load_valid,
    input  wire               load_ready,
    output wire [4*WIDTH-1:0] load_data,
    output wire               load_last,
    output wire               start,
    output wire [10:0]        weight,
    output reg                index_valid,
    input  wire               index_ready,
    output wire [10:0]        index,
    output wire               index_negative,
    input  wire               result_valid,
    output wire               result_ready,
    input  wire [4*WIDTH-1:0] result_data,
    input  wire               result_last
);
    `include "trailer.vh"
    `include "multiplier_packets.vh"

    // verilator lint_off DECLFILENAME
    generate
        if (WIDTH < MIN_MODULUS_BITS || WIDTH > MAX_MODULUS_BITS) begin : check
            WIDTH_must_be_from_11_to_13 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    localparam [3:0] HEADER  = 4'd0,  // waiting for a packet
                     COMPARE = 4'd1,  // checking its header
                     DECIDE  = 4'd2,
                     LOAD    = 4'd3,  // handing on the operand
                     START   = 4'd4,
                     INDICES = 4'd5,  // handing on the indices
                     VERDICT = 4'd6,  // was the packet whole and sound?
                     PRODUCT = 4'd7,
                     DISCARD = 4'd8,  // dropping the rest of a refused packet
                     TRAILER = 4'd9;

    (* fsm_encoding = "one-hot" *) reg [3:0] state;

    // ---- The header, checked over two cycles

    localparam integer MAX_DOUBLINGS = WIDTH - MIN_MODULUS_BITS;

    reg        loads, multiplies, well_formed;
    reg [1:0]  doublings;    // of the smallest modulus
    reg [10:0] header_n, header_weight;
    reg [10:0] slot_n[0:1];  // zero while the slot is empty
    reg        header_ok, operand_ok, has_indices;

    assign n      = header_n;
    assign weight = header_weight;

    always @(posedge clk) begin
        if (state == HEADER) begin
            loads         <= request_data[HEADER_LOAD_BIT];
            multiplies    <= request_data[HEADER_MULTIPLY_BIT];
            doublings     <= request_data[HEADER_MODULUS_BIT+:2];
            slot          <= request_data[HEADER_SLOT_BIT];
            header_n      <= request_data[HEADER_N_BIT+:11];
            header_weight <= request_data[HEADER_WEIGHT_BIT+:11];
            well_formed   <= request_data[HEADER_MAGIC_BIT+:16] == PACKET_MAGIC
                          && request_data[HEADER_WEIGHT_BIT+11+:5] == 0
                          && request_data[HEADER_N_BIT+11+:5] == 0
                          && request_data[HEADER_SLOT_BIT+1+:7] == 0
                          && request_data[HEADER_MODULUS_BIT+2+:2] == 0
                          && request_data[HEADER_MULTIPLY_BIT+1+:2] == 0;
        end
        header_ok   <= well_formed && (loads || multiplies) && doublings <= MAX_DOUBLINGS[1:0]
                    && header_weight <= header_n
                    && header_n >= MIN_N[10:0] && header_n <= MAX_N[10:0];
        operand_ok  <= loads || header_n == (slot ? slot_n[1] : slot_n[0]);
        has_indices <= multiplies && header_weight != 0;
    end

    // ---- The payload: `left` counts coefficients down in fours, then indices in ones

    reg [10:0] left;
    reg        at_final;  // the next load word, or the next index, is the final one
    reg [1:0]  index_lane;
    reg [15:0] signed_index;
    reg        bad_index, seen_last, seen_partial;

    wire index_free = !index_valid || index_ready;
    wire take_load  = load_valid && load_ready;
    wire take_index = state == INDICES && request_valid && index_free;
    wire take_word  = request_valid && request_ready;
    wire last_index = at_final || &index_lane;  // of its word

    assign request_ready = state == HEADER
                        || (state == LOAD && load_ready)
                        || (state == INDICES && index_free && last_index)
                        || (state == DISCARD && !seen_last);

    assign load_valid     = state == LOAD && request_valid;
    assign load_last      = at_final;
    assign start          = state == START && multiplies;
    assign index          = signed_index[10:0];
    assign index_negative = signed_index[INDEX_NEGATIVE_BIT];

    always @(posedge clk) begin
        if (state == DECIDE) begin
            left     <= header_n;
            at_final <= header_n <= 11'd4;
        end else if (state == START) begin
            left     <= header_weight;
            at_final <= header_weight == 11'd1;
        end else if (take_load || take_index) begin
            left     <= left - (state == LOAD ? 11'd4 : 11'd1);
            at_final <= left[10:4] == 0 && left[3:0] <= (state == LOAD ? 4'd8 : 4'd2);
        end

        if (state == START) index_lane <= 2'd0;
        else if (take_index) index_lane <= index_lane + 1'b1;

        if (reset) signed_index <= 16'd0;
        else if (take_index) signed_index <= request_data[16*index_lane+:16];

        index_valid <= !core_reset && (take_index || !index_free);

        if (state == HEADER) bad_index <= 1'b0;
        else if (index_valid && signed_index[14:0] >= {4'd0, header_n}) bad_index <= 1'b1;

        if (take_word) begin
            seen_last    <= request_last;
            seen_partial <= request_partial || (seen_partial && !idle);
        end
    end

    // ---- The packet's course

    reg [7:0] refusal;
    reg       cut_short;

    always @(posedge clk) begin
        case (state)
            HEADER: begin
                refusal   <= REFUSAL_NONE;
                cut_short <= 1'b0;
                if (request_valid) state <= COMPARE;
            end
            COMPARE: state <= DECIDE;
            DECIDE: begin
                state <= DISCARD;
                if (!header_ok) refusal <= REFUSAL_BAD_HEADER;
                else if (!operand_ok) refusal <= REFUSAL_NO_OPERAND;
                else if (!loads) state <= START;
                else if (seen_last) refusal <= REFUSAL_TOO_SHORT;
                else state <= LOAD;
            end
            LOAD: if (request_valid && load_ready && (at_final || request_last)) begin
                cut_short <= !at_final;
                state     <= at_final ? START : VERDICT;
            end
            START: begin
                cut_short <= has_indices && seen_last;
                state     <= has_indices && !seen_last ? INDICES : VERDICT;
            end
            INDICES: if (request_valid && index_free && last_index
                         && (at_final || request_last)) begin
                cut_short <= !at_final;
                state     <= VERDICT;
            end
            VERDICT: if (!index_valid) begin
                state <= DISCARD;
                if (seen_partial) refusal <= REFUSAL_PARTIAL_WORD;
                else if (cut_short) refusal <= REFUSAL_TOO_SHORT;
                else if (!seen_last) refusal <= REFUSAL_TOO_LONG;
                else if (bad_index) refusal <= REFUSAL_BAD_INDEX;
                else state <= multiplies ? PRODUCT : TRAILER;
            end
            PRODUCT: if (result_valid && response_ready && result_last) state <= TRAILER;
            DISCARD: if (seen_last) state <= TRAILER;
            TRAILER: if (response_ready) state <= HEADER;
            default: state <= HEADER;
        endcase
        if (reset) state <= HEADER;

        refused    <= state == DISCARD && seen_last;
        core_reset <= reset || state == DISCARD;
    end

    // A slot is empty from the start of its load until the whole packet has proved sound.
    wire load_proved = loads && state == TRAILER && refusal == REFUSAL_NONE;

    always @(posedge clk) begin
        if (reset || (state == LOAD && !slot)) slot_n[0] <= 11'd0;
        else if (load_proved && !slot) slot_n[0] <= header_n;

        if (reset || (state == LOAD && slot)) slot_n[1] <= 11'd0;
        else if (load_proved && slot) slot_n[1] <= header_n;
    end

    // ---- Coefficients, in and out: one in each 16-bit lane of a word

    wire [WIDTH-1:0] modulus_mask = ~({WIDTH{1'b1}} << MIN_MODULUS_BITS << doublings);
    wire [63:0]      product;

    genvar lane;
    generate
        for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
            wire [WIDTH-1:0] reduced = result_data[WIDTH*lane+:WIDTH] & modulus_mask;

            assign load_data[WIDTH*lane+:WIDTH] = request_data[16*lane+:WIDTH];
            assign product[16*lane+:16]         = {{16 - WIDTH{1'b0}}, reduced};
        end
    endgenerate

    assign result_ready   = state == PRODUCT && response_ready;
    assign response_valid = state == TRAILER || (state == PRODUCT && result_valid);
    assign response_last  = state == TRAILER;
    assign response_data  = state == TRAILER ? {TRAILER_MAGIC, 40'd0, refusal} : product;

    assign idle    = state == HEADER;
    assign working = request_valid || !(state == HEADER || state == LOAD || state == INDICES);
endmodule

`default_nettype wire
