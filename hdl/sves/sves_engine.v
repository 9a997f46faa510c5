// The whole scheme between a request stream and a response stream, with a register on each.
// It serves the multiplier's packets too, on the same core. Those can reach nothing secret: the
// operand slots hold only a public key and a ciphertext, and a product needs indices of its own.
// Overwriting the public key unloads the private one, which a forged h could otherwise probe.
`default_nettype none

module sves_engine #(
    parameter integer M = 128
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
    output wire        refused  // pulse
);
    `include "sves_packets.vh"

    localparam integer WIDTH = 11;  // of a coefficient: every parameter set has q = 2048

    // ---- Packets in and out. Signals of the two engines start with `sves_` and `raw_`.

    wire        in_valid, in_ready, in_last, out_valid, out_ready, out_last;
    wire [63:0] in_data, sves_out_data, raw_out_data;
    wire        to_sves, to_multiplier, sves_receives, raw_receives;
    wire        sves_in_ready, sves_out_valid, sves_out_last, sves_refused;
    wire        raw_in_ready, raw_out_valid, raw_out_last, raw_refused;

    assign in_ready  = (sves_receives && sves_in_ready) || (raw_receives && raw_in_ready);
    assign out_valid = sves_out_valid || raw_out_valid;
    assign out_last  = to_sves ? sves_out_last : raw_out_last;
    assign refused   = sves_refused || raw_refused;

    half_buffer #(.WIDTH(65)) requests (
        .clk(clk), .reset(reset),
        .in_valid(request_valid), .in_ready(request_ready), .in_data({request_last, request_data}),
        .out_valid(in_valid), .out_ready(in_ready), .out_data({in_last, in_data})
    );

    half_buffer #(.WIDTH(65)) responses (
        .clk(clk), .reset(reset), .in_valid(out_valid), .in_ready(out_ready),
        .in_data({out_last, to_sves ? sves_out_data : raw_out_data}),
        .out_valid(response_valid), .out_ready(response_ready),
        .out_data({response_last, response_data})
    );

    packet_router router (
        .clk(clk), .reset(reset),
        .request_valid(in_valid), .request_ends(in_valid && in_ready && in_last),
        .magic(in_data[SVES_MAGIC_BIT+:16]), .response_ends(out_valid && out_ready && out_last),
        .to_sves(to_sves), .to_multiplier(to_multiplier),
        .sves_receives(sves_receives), .multiplier_receives(raw_receives)
    );

    // ---- The scheme

    wire        sves_reset, sves_wipe;
    wire        restart, word_valid, take, unpacked, finished, overrun, sound;
    wire [63:0] word, push_data;
    wire [9:0]  position, sves_weight;
    wire [5:0]  last_row;
    wire [7:0]  refusal;
    wire        usable, write_setting, write_store, write_term, write_salt;
    wire        load_public, encrypt, decrypt, done, accepted, stuck, push, room, close;
    reg         forget_key;

    wire [10:0] sves_n, sves_index;
    wire        sves_slot, sves_load_valid, sves_load_last, sves_start;
    wire        sves_index_valid, sves_index_negative;
    wire        load_ready, index_ready, result_valid, result_last;

    wire [4*WIDTH-1:0] sves_load_data, raw_load_data, result_data;

    fanout_register #(.WIDTH(2)) nearby (.clk(clk), .d({reset, wipe}), .q({sves_reset, sves_wipe}));

    request_reader reader (
        .clk(clk), .restart(restart),
        .request_valid(in_valid && sves_receives), .request_ready(sves_in_ready),
        .request_data(in_data), .request_last(in_last),
        .word_valid(word_valid), .word_taken(take || unpacked), .word(word),
        .finished(finished), .overrun(overrun), .sound(sound)
    );

    sves_commands commands (
        .clk(clk), .reset(sves_reset), .forget_key(forget_key),
        .restart(restart), .word_valid(word_valid), .take(take), .word(word),
        .finished(finished), .overrun(overrun), .sound(sound),
        .usable(usable), .weight(sves_weight), .last_row(last_row),
        .position(position), .write_setting(write_setting), .write_store(write_store),
        .write_term(write_term), .write_salt(write_salt),
        .load_public(load_public), .encrypt(encrypt), .decrypt(decrypt),
        .done(done), .accepted(accepted), .stuck(stuck),
        .room(room), .close(close), .refusal(refusal), .refused(sves_refused)
    );

    sves_scheme scheme (
        .clk(clk), .reset(sves_reset), .wipe(sves_wipe),
        .word_valid(word_valid), .word_taken(unpacked), .word(word), .position(position),
        .write_setting(write_setting), .write_store(write_store), .write_term(write_term),
        .write_salt(write_salt), .rewind_salts(restart), .usable(usable), .last_row(last_row),
        .load_public(load_public), .encrypt(encrypt), .decrypt(decrypt),
        .done(done), .accepted(accepted), .stuck(stuck), .push(push), .push_data(push_data),
        .n(sves_n), .slot(sves_slot), .load_valid(sves_load_valid), .load_ready(load_ready),
        .load_data(sves_load_data), .load_last(sves_load_last),
        .start(sves_start), .weight(sves_weight),
        .index_valid(sves_index_valid), .index(sves_index), .index_negative(sves_index_negative),
        .result_valid(result_valid && to_sves), .result_data(result_data), .result_last(result_last)
    );

    response_queue queue (
        .clk(clk), .reset(sves_reset), .wipe(sves_wipe),
        .push(push), .push_data(push_data), .close(close), .refusal(refusal), .room(room),
        .response_valid(sves_out_valid), .response_ready(out_ready),
        .response_data(sves_out_data), .response_last(sves_out_last)
    );

    // ---- The multiplier's own packets. Their parser is reset while the scheme runs, so that it
    // forgets operands which the scheme may overwrite.

    wire [10:0] raw_n, raw_weight, raw_index;
    wire        raw_core_reset, raw_slot, raw_load_valid, raw_load_last, raw_start;
    wire        raw_index_valid, raw_index_negative, raw_result_ready;
    reg         raw_reset;

    // verilator lint_off PINCONNECTEMPTY
    multiplier_commands #(.WIDTH(WIDTH)) raw_commands (
        .clk(clk), .reset(raw_reset),
        .request_valid(in_valid && raw_receives), .request_ready(raw_in_ready),
        .request_data(in_data), .request_last(in_last), .request_partial(1'b0),
        .response_valid(raw_out_valid), .response_ready(out_ready),
        .response_data(raw_out_data), .response_last(raw_out_last),
        .idle(), .working(), .refused(raw_refused),
        .core_reset(raw_core_reset), .n(raw_n), .slot(raw_slot),
        .load_valid(raw_load_valid), .load_ready(load_ready),
        .load_data(raw_load_data), .load_last(raw_load_last),
        .start(raw_start), .weight(raw_weight),
        .index_valid(raw_index_valid), .index_ready(index_ready),
        .index(raw_index), .index_negative(raw_index_negative),
        .result_valid(result_valid), .result_ready(raw_result_ready),
        .result_data(result_data), .result_last(result_last)
    );
    // verilator lint_on PINCONNECTEMPTY

    // ---- The core

    reg        core_reset, slot, start;
    reg [10:0] n, weight;

    always @(posedge clk) begin
        raw_reset  <= reset || to_sves;
        forget_key <= raw_load_valid && !raw_slot;
        core_reset <= reset || stuck || (to_multiplier && raw_core_reset);
        start      <= sves_start || raw_start;
        n          <= to_sves ? sves_n : raw_n;
        slot       <= to_sves ? sves_slot : raw_slot;
        weight     <= to_sves ? {1'b0, sves_weight} : raw_weight;
    end

    ternary_multiplier #(.M(M), .WIDTH(WIDTH)) core (
        .clk(clk), .reset(core_reset), .wipe(sves_wipe), .n(n), .slot(slot),
        .load_valid(sves_load_valid || raw_load_valid), .load_ready(load_ready),
        .load_data(to_sves ? sves_load_data : raw_load_data),
        .load_last(to_sves ? sves_load_last : raw_load_last),
        .start(start), .weight(weight),
        .index_valid(sves_index_valid || raw_index_valid), .index_ready(index_ready),
        .index(to_sves ? sves_index : raw_index),
        .index_negative(to_sves ? sves_index_negative : raw_index_negative),
        .result_valid(result_valid), .result_ready(to_sves || raw_result_ready),
        .result_data(result_data), .result_last(result_last)
    );
endmodule

`default_nettype wire
