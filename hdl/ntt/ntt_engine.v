// Arithmetic on polynomials mod (x^n + 1, q), which stay in slots between instructions.
// docs/ntt.md gives the packets and the theory. No cycle count depends on a coefficient.
//
//     request -> reader -> commands -> core -> storer -> queue -> response
//                   `-- coefficients ---^
`default_nettype none

module ntt_engine #(
    parameter integer M = 4  // butterflies: 1, 2 or 4
) (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        request_valid,
    output wire        request_ready,
    input  wire [63:0] request_data,
    input  wire        request_last,
    output wire        response_valid,
    input  wire        response_ready,
    output wire [63:0] response_data,
    output wire        response_last,
    output wire        refused
);
    // verilator lint_off DECLFILENAME
    generate
        if (M != 1 && M != 2 && M != 4) begin : check
            M_must_be_1_or_2_or_4 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    wire            restart, fetch_word, fetch_polynomial, fetched, finished, overrun, sound;
    wire            row_valid, start, idle, readable, store, stored, storing, push, room, close;
    wire [1:0]      modulus;
    wire [3:0]      operation, bits;
    wire [4:0]      target, a, b, c, store_slot;
    wire [7:0]      refusal;
    wire [9:0]      last_index, store_index;
    wire [63:0]     word, stored_word;
    wire [16*M-1:0] loaded_row;
    wire [14*M-1:0] stored_row;

    // The wipe and the reset are both long, and each part may see them late.
    wire core_reset, core_wipe, output_reset, output_wipe;

    fanout_register #(.WIDTH(4)) clearing (
        .clk(clk), .d({2{reset, wipe}}), .q({core_reset, core_wipe, output_reset, output_wipe})
    );

    ntt_request_reader #(.M(M)) reader (
        .clk(clk), .restart(restart), .request_valid(request_valid), .request_ready(request_ready),
        .request_data(request_data), .request_last(request_last),
        .fetch_word(fetch_word), .fetch_polynomial(fetch_polynomial), .last_word(last_index[9:2]),
        .fetched(fetched), .word(word), .row_valid(row_valid), .row(loaded_row),
        .finished(finished), .overrun(overrun), .sound(sound)
    );

    ntt_commands commands (
        .clk(clk), .reset(reset), .restart(restart),
        .fetch_word(fetch_word), .fetch_polynomial(fetch_polynomial), .fetched(fetched),
        .word(word), .finished(finished), .overrun(overrun), .sound(sound),
        .modulus(modulus), .last_index(last_index),
        .operation(operation), .target(target), .a(a), .b(b), .c(c), .bits(bits),
        .start(start), .idle(idle), .readable(readable), .store(store), .stored(stored),
        .room(room), .close(close), .refusal(refusal), .refused(refused)
    );

    ntt_core #(.M(M)) core (
        .clk(clk), .reset(core_reset), .wipe(core_wipe), .modulus(modulus), .last_index(last_index),
        .start(start), .operation(operation), .target(target), .a(a), .b(b), .c(c), .bits(bits),
        .row_valid(row_valid), .loaded_row(loaded_row), .idle(idle), .readable(readable),
        .storing(storing), .store_slot(store_slot), .store_index(store_index),
        .stored_row(stored_row)
    );

    ntt_storer #(.M(M)) storer (
        .clk(clk), .reset(output_reset), .modulus(modulus), .last_index(last_index),
        .start(store), .operation(operation), .target(target), .a(a), .bits(bits), .done(stored),
        .reading(storing), .slot(store_slot), .index(store_index), .row(stored_row),
        .push(push), .word(stored_word)
    );

    response_queue queue (
        .clk(clk), .reset(output_reset), .wipe(output_wipe), .push(push), .push_data(stored_word),
        .close(close), .refusal(refusal), .room(room),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last)
    );
endmodule

`default_nettype wire
