// The SVES scheme and its multiplier behind PDI, SDI, RDI and DO.
//
//   PDI -> command_reader -+-> command_check <-> parameter_sets
//                          +-> public_key_writer -+
//                          +-> block_builder -----+
//                          +----------------------+-> sves_scheme -+-> message_cutter -+
//   SDI -> private_key_reader --------------------+        |       +-------------------+
//   RDI -> salt_reader ---------------------------+   multiplier      DO <- answer_writer
`default_nettype none

module pqc_engine #(
    parameter integer M = 128
) (
    input  wire        clk,
    input  wire        reset,
    input  wire [63:0] pdi_data,
    input  wire        pdi_valid,
    output wire        pdi_ready,
    input  wire [15:0] sdi_data,
    input  wire        sdi_valid,
    output wire        sdi_ready,
    input  wire [31:0] rdi_data,
    input  wire        rdi_valid,
    output wire        rdi_ready,
    output wire [63:0] do_data,
    output wire        do_valid,
    input  wire        do_ready,
    output wire        do_last
);
    `include "pqc_words.vh"

    // ---- Reset and wipe. What drives a bus stops at once, and the rest a little later.

    wire start_wipe, clearing, wiping, inner_reset, wipe;
    wire bus_reset = reset || clearing;

    clear_sequencer #(.WIPE_CYCLES(4096)) clear (
        .clk(clk), .reset(reset), .reset_request(1'b0), .wipe_request(start_wipe),
        .bus_quiet(1'b1), .clearing(clearing), .wipe(wiping)
    );

    fanout_register #(.WIDTH(2)) nearby (
        .clk(clk), .d({clearing, wiping}), .q({inner_reset, wipe})
    );

    // ---- Commands

    wire         next, word_valid, finished, sequencer_takes, builder_takes, scheme_takes;
    wire [63:0]  word;
    wire         start_check, checked, encrypts, decrypts, loads_key, loads_pair, wipes;
    wire         has_public, has_private, known, has_result;
    wire [3:0]   command_cause, cause;
    wire [23:0]  oid;
    wire [127:0] settings;
    wire [11:0]  packed_bytes;
    wire [7:0]   max_message, message_bytes;
    wire [5:0]   salt_bytes;
    wire         start_public, start_private, start_block, start_salt, encrypt, decrypt, send;
    wire         private_done, private_sound, block_done, salt_done, sent;
    wire         scheme_done, accepted, stuck;

    pqc_command_reader reader (
        .clk(clk), .reset(bus_reset),
        .pdi_data(pdi_data), .pdi_valid(pdi_valid), .pdi_ready(pdi_ready),
        .next(next), .word_valid(word_valid), .word(word), .finished(finished),
        .word_taken(sequencer_takes || builder_takes || scheme_takes)
    );

    pqc_command_check check (
        .clk(clk), .reset(inner_reset), .start(start_check), .word(word),
        .has_public(has_public), .has_private(has_private),
        .oid(oid), .known(known), .max_message(max_message), .packed_bytes(packed_bytes),
        .checked(checked), .cause(command_cause), .encrypts(encrypts), .decrypts(decrypts),
        .loads_key(loads_key), .loads_pair(loads_pair), .wipes(wipes),
        .message_bytes(message_bytes)
    );

    pqc_parameter_sets sets (
        .clk(clk), .oid(oid), .known(known), .settings(settings),
        .salt_bytes(salt_bytes), .max_message(max_message), .packed_bytes(packed_bytes)
    );

    pqc_sequencer sequencer (
        .clk(clk), .reset(reset),
        .next(next), .word_valid(word_valid), .word_taken(sequencer_takes), .finished(finished),
        .start_check(start_check), .checked(checked), .command_cause(command_cause),
        .encrypts(encrypts), .loads_key(loads_key), .loads_pair(loads_pair), .wipes(wipes),
        .has_public(has_public), .has_private(has_private),
        .start_public(start_public), .start_private(start_private), .start_block(start_block),
        .start_salt(start_salt), .encrypt(encrypt), .decrypt(decrypt),
        .start_wipe(start_wipe), .send(send),
        .private_done(private_done), .private_sound(private_sound), .block_done(block_done),
        .salt_done(salt_done), .scheme_done(scheme_done), .accepted(accepted), .stuck(stuck),
        .clearing(clearing), .sent(sent), .has_result(has_result), .cause(cause)
    );

    // ---- What fills the scheme's stores, one at a time

    wire        load_public, key_setting, key_write, block_write, term_valid, salt_write;
    wire [63:0] key_data, block_data, salt_data;
    wire [15:0] term;
    wire [10:0] n;
    wire [9:0]  weight, term_number;
    wire [5:0]  last_row, key_row, block_row;
    wire [1:0]  salt_row;

    pqc_public_key_writer public_key (
        .clk(clk), .reset(inner_reset), .start(start_public), .settings(settings), .oid(oid),
        .load_public(load_public), .word_taken(scheme_takes), .word(word),
        .write_setting(key_setting), .write_store(key_write), .row(key_row), .data(key_data)
    );

    pqc_private_key_reader private_key (
        .clk(clk), .reset(bus_reset),
        .sdi_data(sdi_data), .sdi_valid(sdi_valid), .sdi_ready(sdi_ready),
        .n(n), .weight(weight), .start(start_private),
        .term_valid(term_valid), .term_number(term_number), .term(term),
        .done(private_done), .sound(private_sound)
    );

    pqc_block_builder block (
        .clk(clk), .reset(inner_reset), .salt_bytes(salt_bytes), .last_row(last_row),
        .start(start_block), .message_bytes(message_bytes),
        .word_valid(word_valid), .word_taken(builder_takes), .word(word),
        .write(block_write), .row(block_row), .data(block_data), .done(block_done)
    );

    pqc_salt_reader salt (
        .clk(clk), .reset(bus_reset),
        .rdi_data(rdi_data), .rdi_valid(rdi_valid), .rdi_ready(rdi_ready),
        .salt_bytes(salt_bytes), .start(start_salt),
        .write(salt_write), .row(salt_row), .data(salt_data), .done(salt_done)
    );

    // The scheme has one input for these and for a packed polynomial. The copy of a word of h
    // gets there in the cycle after the word itself, when the reader never has another.
    reg        writing, write_setting, write_store, write_term, write_salt;
    reg [9:0]  position;
    reg [63:0] written;

    always @(posedge clk) begin
        writing       <= key_setting || key_write || block_write || term_valid || salt_write;
        write_setting <= key_setting;
        write_store   <= key_write || block_write;
        write_term    <= term_valid;
        write_salt    <= salt_write;

        position <= block_write ? {4'd0, block_row} : term_valid ? term_number
                  : salt_write ? {8'd0, salt_row} : {4'd0, key_row};
        written  <= block_write ? block_data : term_valid ? {48'd0, term}
                  : salt_write ? salt_data : key_data;
    end

    // ---- The scheme

    wire        slot, start, load_valid, load_ready, load_last;
    wire        index_valid, index_negative, result_valid, result_last, push;
    wire [10:0] index;
    wire [43:0] load_data, result_data;
    wire [63:0] push_data;

    // verilator lint_off PINCONNECTEMPTY
    sves_scheme scheme (
        .clk(clk), .reset(inner_reset), .wipe(wipe),
        .word_valid(word_valid), .word_taken(scheme_takes), .word(writing ? written : word),
        .position(position), .write_setting(write_setting), .write_store(write_store),
        .write_term(write_term), .write_salt(write_salt),
        .rewind_salts(inner_reset || start_salt), .usable(), .last_row(last_row),
        .load_public(load_public), .encrypt(encrypt), .decrypt(decrypt),
        .done(scheme_done), .accepted(accepted), .stuck(stuck), .push(push), .push_data(push_data),
        .n(n), .slot(slot), .load_valid(load_valid), .load_ready(load_ready),
        .load_data(load_data), .load_last(load_last), .start(start), .weight(weight),
        .index_valid(index_valid), .index(index), .index_negative(index_negative),
        .result_valid(result_valid), .result_data(result_data), .result_last(result_last)
    );

    // The scheme counts on these four reaching the multiplier a cycle late, as in sves_engine.
    wire        core_slot, core_start;
    wire [10:0] core_n;
    wire [9:0]  core_weight;

    delay_line #(.WIDTH(23)) to_core (
        .clk(clk), .reset(1'b0),
        .d({slot, start, n, weight}), .q({core_slot, core_start, core_n, core_weight})
    );

    ternary_multiplier #(.M(M), .WIDTH(11)) core (
        .clk(clk), .reset(inner_reset), .wipe(wipe), .n(core_n), .slot(core_slot),
        .load_valid(load_valid), .load_ready(load_ready),
        .load_data(load_data), .load_last(load_last),
        .start(core_start), .weight({1'b0, core_weight}),
        .index_valid(index_valid), .index_ready(), .index(index), .index_negative(index_negative),
        .result_valid(result_valid), .result_ready(1'b1),
        .result_data(result_data), .result_last(result_last)
    );
    // verilator lint_on PINCONNECTEMPTY

    // ---- Answers. The verdict that ends the scheme's record is the cutter's extra row.

    wire        plain_valid;
    wire [63:0] plain_word;
    wire [7:0]  plain_bytes;

    pqc_message_cutter cutter (
        .clk(clk), .clear(inner_reset || decrypt), .salt_bytes(salt_bytes),
        .row_valid(push), .row(push_data),
        .message_bytes(plain_bytes), .word_valid(plain_valid), .word(plain_word)
    );

    pqc_answer_writer answer (
        .clk(clk), .reset(bus_reset), .wipe(wiping), .rewind(encrypt || decrypt),
        .write(decrypts ? plain_valid : push), .write_data(decrypts ? plain_word : push_data),
        .send(send), .has_result(has_result), .cause(cause), .sent(sent),
        .segment(decrypts ? SEGMENT_PLAINTEXT : SEGMENT_CIPHERTEXT),
        .result_bytes(decrypts ? {4'd0, plain_bytes} : packed_bytes),
        .do_data(do_data), .do_valid(do_valid), .do_ready(do_ready), .do_last(do_last)
    );
endmodule

`default_nettype wire
