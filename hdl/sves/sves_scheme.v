// NTRUEncrypt's SVES, as libntru computes it, around a ternary_multiplier. It knows no bus.
// sves_commands fills its stores and starts it. Each `encrypt` or `decrypt` pushes one record:
// the packed ciphertext or the padded message, then a word that is 1 if the checks passed.
// A refused message leaves as zeros. It relies on the multiplier taking an index in every cycle
// of its first block, and takes every result at once.
`default_nettype none

module sves_scheme (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,

    input  wire        word_valid,
    output wire        word_taken,
    input  wire [63:0] word,
    input  wire [9:0]  position,
    input  wire        write_setting,
    input  wire        write_store,
    input  wire        write_term,
    input  wire        write_salt,
    input  wire        rewind_salts,
    output wire        usable,
    output wire [5:0]  last_row,

    input  wire        load_public,
    input  wire        encrypt,
    input  wire        decrypt,
    output wire        done,
    output wire        accepted,
    output wire        stuck,
    output reg         push,
    output reg  [63:0] push_data,

    output wire [10:0] n,
    output wire        slot,
    output wire        load_valid,
    input  wire        load_ready,
    output wire [43:0] load_data,
    output wire        load_last,
    output wire        start,
    output wire [9:0]  weight,
    output reg         index_valid,
    output reg  [10:0] index,
    output reg         index_negative,
    input  wire        result_valid,
    input  wire [43:0] result_data,
    input  wire        result_last
);
    `include "multiplier_packets.vh"

    wire [15:0] schedule;
    wire [13:0] draw_limit;
    wire [10:0] min_trits;
    wire [8:0]  last_group;
    wire [7:0]  index_digests, max_message;
    wire [5:0]  salt_bytes;
    wire [3:0]  draw_bits, last_lanes;
    wire        sha256;

    sves_settings parameter_set (
        .clk(clk), .reset(reset), .write(write_setting), .second_word(position[0]), .word(word),
        .n(n), .weight(weight), .min_trits(min_trits), .draw_limit(draw_limit),
        .schedule(schedule), .draw_bits(draw_bits), .index_digests(index_digests),
        .salt_bytes(salt_bytes), .max_message(max_message), .sha256(sha256),
        .last_group(last_group), .last_lanes(last_lanes), .last_row(last_row), .usable(usable)
    );

    // ---- The order of steps

    wire       decrypting, opening, seeding, releasing, may_finish, report;
    wire       start_load, start_open, start_indices, start_mask, start_pass;
    wire       loaded, indices_done, product_done, mask_seeded, decoded, packed_up;
    wire       weight_passed, stray_bits, bad_pair, bad_padding, mismatch;
    wire [5:0] release_row;
    reg        fresh;  // a record begins
    reg        clear_pass;

    always @(posedge clk) begin
        fresh      <= reset || encrypt || decrypt;
        clear_pass <= reset || start_pass;
    end

    scheme_sequencer sequencer (
        .clk(clk), .reset(reset), .schedule(schedule), .last_row(last_row),
        .load_public(load_public), .encrypt(encrypt), .decrypt(decrypt),
        .done(done), .accepted(accepted), .stuck(stuck),
        .decrypting(decrypting), .slot(slot),
        .opening(opening), .seeding(seeding), .releasing(releasing),
        .start_load(start_load), .start_open(start_open), .start_indices(start_indices),
        .start_mask(start_mask), .start_pass(start_pass), .may_finish(may_finish),
        .release_row(release_row), .report(report),
        .loaded(loaded), .indices_done(indices_done), .product_done(product_done),
        .mask_seeded(mask_seeded), .mask_done(decoded || packed_up),
        .checks_pass(weight_passed
                     && !(decrypting && (stray_bits || bad_pair || bad_padding || mismatch)))
    );

    // ---- The padded message

    wire [7:0]  salt_lanes, decoded_byte, stored_byte, message_trits;
    wire [1:0]  salt_row;
    wire [63:0] salt_data, stored_word;
    wire [8:0]  seed_address, encoder_address;
    wire        decoded_valid, seed_valid, seed_ends;
    reg  [8:0]  decoded_count;
    reg         product_valid, product_last;
    reg  [43:0] product_data;

    always @(posedge clk) begin
        if (fresh) decoded_count <= 0;
        else if (decoded_valid) decoded_count <= decoded_count + 1'b1;
        product_valid <= result_valid;
        product_last  <= result_last;
        product_data  <= result_data;
    end

    salt_pool salts (
        .clk(clk), .rewind(rewind_salts), .wipe(wipe), .salt_bytes(salt_bytes),
        .write(write_salt), .write_address(position), .write_data(word), .pop(encrypt),
        .salt_lanes(salt_lanes), .salt_row(salt_row), .salt_data(salt_data)
    );

    message_store store (
        .clk(clk), .wipe(wipe),
        .write_lanes({8{write_store}} | salt_lanes | {7'd0, decoded_valid} << decoded_count[2:0]),
        .write_row(write_store ? position[5:0]
                   : decrypting ? decoded_count[8:3] : {4'd0, salt_row}),
        .write_data(write_store ? word : decrypting ? {8{decoded_byte}} : salt_data),
        .read_address(seeding ? seed_address : releasing ? {release_row, 3'd0} : encoder_address),
        .read_word(stored_word), .read_byte(stored_byte)
    );

    seed_builder seed (
        .clk(clk), .reset(reset), .salt_bytes(salt_bytes), .max_message(max_message),
        .start(start_indices), .address(seed_address), .stored_byte(stored_byte),
        .seed_valid(seed_valid), .seed_ends(seed_ends)
    );

    trit_encoder encoder (
        .clk(clk), .clear(clear_pass), .step(product_valid),
        .address(encoder_address), .stored_byte(stored_byte), .trits(message_trits)
    );

    // ---- Hashing, and the indices and mask that come of it

    wire        remainder_valid, refill, index_byte_valid, mask_byte_valid, hash_byte_last;
    wire [7:0]  remainder, hash_byte, mask;
    wire        draw_valid, mask_valid, mask_last, drawn_valid, drawn_negative;
    wire [12:0] draw;
    wire [10:0] drawn;

    sves_hasher hasher (
        .clk(clk), .reset(reset || done || stuck), .wipe(wipe),
        .sha256(sha256), .index_digests(index_digests),
        .start_indices(start_indices), .start_mask(start_mask), .refill(refill),
        .text_valid(seed_valid || remainder_valid), .text_data(seeding ? stored_byte : remainder),
        .text_ends(seed_ends || (remainder_valid && product_done)),
        .mask_seeded(mask_seeded), .index_valid(index_byte_valid), .mask_valid(mask_byte_valid),
        .byte_data(hash_byte), .byte_last(hash_byte_last)
    );

    draw_slicer slicer (
        .clk(clk), .clear(!seeding), .draw_bits(draw_bits), .digests(index_digests),
        .byte_valid(index_byte_valid), .byte_data(hash_byte), .byte_last(hash_byte_last),
        .refill(refill), .draw_valid(draw_valid), .draw(draw)
    );

    index_filter filter (
        .clk(clk), .reset(reset || stuck), .wipe(wipe),
        .n(n), .weight(weight), .draw_limit(draw_limit),
        .start(start_indices), .may_finish(may_finish), .draw_valid(draw_valid), .draw(draw),
        .index_valid(drawn_valid), .index(drawn), .index_negative(drawn_negative),
        .done(indices_done)
    );

    mask_generator mask_trits (
        .clk(clk), .clear(fresh), .last_group(last_group),
        .byte_valid(mask_byte_valid), .byte_data(hash_byte),
        .group_valid(mask_valid), .group(mask), .group_last(mask_last)
    );

    // ---- The multiplier's operands

    wire        term_valid;
    wire [11:0] term;

    coefficient_unpacker unpacker (
        .clk(clk), .reset(reset), .last_group(last_group), .start(start_load),
        .word_valid(word_valid), .word_taken(word_taken), .word(word),
        .group_valid(load_valid), .group_ready(load_ready), .group(load_data),
        .group_last(load_last)
    );

    private_key_store private_key (
        .clk(clk), .reset(reset), .wipe(wipe), .write(write_term), .write_address(position),
        .write_term({word[INDEX_NEGATIVE_BIT], word[10:0]}),
        .weight(weight), .start(start_open), .term_valid(term_valid), .term(term)
    );

    assign start = start_open || start_indices;

    always @(posedge clk) begin
        index_valid    <= term_valid || drawn_valid;
        index_negative <= term_valid ? term[11] : drawn_negative;
        index          <= term_valid ? term[10:0] : drawn;
    end

    // ---- Its products, and the checks

    wire        trits_valid, trits_last, ciphertext_valid, ciphertext_last, packed_valid;
    wire [7:0]  masked_trits, plain_trits;
    wire [43:0] ciphertext;
    wire [63:0] packed_word;

    coefficient_path coefficients (
        .clk(clk), .reset(reset), .wipe(wipe), .last_lanes(last_lanes),
        .decrypting(decrypting), .opening(opening), .start_pass(start_pass), .clear_checks(fresh),
        .load_valid(load_valid && load_ready), .load_data(load_data), .load_last(load_last),
        .loaded(loaded), .stray_bits(stray_bits),
        .product_valid(product_valid), .product_data(product_data), .product_last(product_last),
        .message_trits(message_trits), .remainder_valid(remainder_valid), .remainder(remainder),
        .product_done(product_done), .mismatch(mismatch),
        .mask_valid(mask_valid), .mask(mask), .mask_last(mask_last),
        .trits_valid(trits_valid), .trits_last(trits_last),
        .masked_trits(masked_trits), .plain_trits(plain_trits),
        .ciphertext_valid(ciphertext_valid), .ciphertext(ciphertext),
        .ciphertext_last(ciphertext_last)
    );

    weight_check weights (
        .clk(clk), .clear(fresh), .n(n), .min_trits(min_trits),
        .trits_valid(trits_valid), .trits(masked_trits), .passed(weight_passed)
    );

    trit_decoder decoder (
        .clk(clk), .clear(fresh),
        .trits_valid(trits_valid && decrypting), .trits(plain_trits), .trits_last(trits_last),
        .byte_valid(decoded_valid), .byte_data(decoded_byte), .done(decoded), .invalid(bad_pair)
    );

    padding_check padding (
        .clk(clk), .clear(fresh), .salt_bytes(salt_bytes), .max_message(max_message),
        .byte_valid(decoded_valid), .byte_data(decoded_byte), .bad(bad_padding)
    );

    // ---- The record

    wire released_valid;

    bit_packer packer (
        .clk(clk), .reset(reset),
        .in_valid(ciphertext_valid), .in_data(ciphertext), .in_last(ciphertext_last),
        .out_valid(packed_valid), .out_data(packed_word), .done(packed_up)
    );

    delay_line #(.CYCLES(2)) to_word (.clk(clk), .reset(reset), .d(releasing), .q(released_valid));

    // The one gate through which a plaintext can leave.
    reg revealing, reveal;

    always @(posedge clk) begin
        revealing <= releasing && accepted;
        reveal    <= revealing;
        push      <= packed_valid || released_valid || report;
        push_data <= (packed_valid ? packed_word : 64'd0) | (reveal ? stored_word : 64'd0)
                   | {63'd0, report && accepted};
    end
endmodule

`default_nettype wire
