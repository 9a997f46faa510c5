// All of ML-KEM, FIPS 203. A sequencer runs fixed programs on five units, each of which writes
// memories of its own. docs/mlkem.md draws them, and gives the packets.
`default_nettype none

module mlkem_engine (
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
    `include "mlkem_instructions.vh"

    wire [4:0] unit_reset;
    wire       control_reset, queue_wipe, mover_wipe, memory_wipe;

    fanout_register to_control (.clk(clk), .d(reset), .q(control_reset));
    fanout_register to_queue (.clk(clk), .d(wipe), .q(queue_wipe));
    fanout_register to_mover (.clk(clk), .d(wipe), .q(mover_wipe));
    fanout_register to_memories (.clk(clk), .d(wipe), .q(memory_wipe));

    genvar unit;
    generate
        for (unit = 0; unit < 5; unit = unit + 1) begin : resets
            fanout_register to_unit (.clk(clk), .d(reset), .q(unit_reset[unit]));
        end
    endgenerate

    // ---- Packets and programs

    wire        restart, word_valid, frame_taken, body_taken, finished, overrun, sound;
    wire        run, ran, send, close;
    wire [63:0] word, moved;
    wire [2:0]  command, rank;
    wire [7:0]  refusal;
    wire [4:0]  start, ready, done;
    wire [47:0] operands;

    request_reader reader (
        .clk(clk), .restart(restart),
        .request_valid(request_valid), .request_ready(request_ready),
        .request_data(request_data), .request_last(request_last),
        .word_valid(word_valid), .word_taken(frame_taken || body_taken), .word(word),
        .finished(finished), .overrun(overrun), .sound(sound)
    );

    mlkem_commands commands (
        .clk(clk), .reset(control_reset),
        .restart(restart), .word_valid(word_valid), .take(frame_taken), .word(word),
        .finished(finished), .overrun(overrun), .sound(sound),
        .run(run), .command(command), .rank(rank), .ran(ran),
        .close(close), .refusal(refusal), .refused(refused)
    );

    mlkem_sequencer sequencer (
        .clk(clk), .reset(control_reset), .run(run), .command(command), .rank(rank), .ran(ran),
        .start(start), .ready(ready), .done(done), .operands(operands)
    );

    // The mover starts only while the response has room for the longest run.
    response_queue queue (
        .clk(clk), .reset(control_reset), .wipe(queue_wipe),
        .push(send), .push_data(moved), .close(close), .refusal(refusal), .room(ready[UNIT_MOVE]),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last)
    );

    assign ready[UNIT_DECODE] = 1'b1;
    assign ready[UNIT_ENCODE] = 1'b1;

    // ---- What each unit reads

    wire [9:0]  mover_at, decoder_at, transformer_at;
    wire [9:0]  factor_at, partial_sum_at, result_at, first_addend_at, second_addend_at;
    wire [12:0] key_at;
    wire [63:0] stored_for_mover, stored_for_decoder, encoded_for_mover;
    wire [23:0] decoded_for_transformer, sum_for_transformer;
    wire [23:0] key, factor, partial_sum, result, first_decoded, second_decoded, second_sum;

    // ---- The mover, and the store

    wire        stores, samples;
    wire [9:0]  store_at;
    wire [63:0] store_word;
    wire [12:0] sample_at;
    wire [23:0] sample_pair;

    mlkem_mover mover (
        .clk(clk), .reset(unit_reset[UNIT_MOVE]), .wipe(mover_wipe),
        .start(start[UNIT_MOVE]), .operands(operands[MOVE_WIDTH-1:0]), .done(done[UNIT_MOVE]),
        .word_valid(word_valid), .take(body_taken), .word(word),
        .read_address(mover_at), .stored(stored_for_mover), .encoded(encoded_for_mover),
        .write(stores), .write_address(store_at), .write_word(store_word),
        .send(send), .moved(moved),
        .sampled(samples), .sampled_address(sample_at), .sampled_pair(sample_pair)
    );

    mlkem_memory #(.WIDTH(64), .READERS(2)) store (
        .clk(clk), .wipe(memory_wipe),
        .write(stores), .write_address(store_at), .write_data(store_word),
        .read_addresses({mover_at, decoder_at}), .read_data({stored_for_mover, stored_for_decoder})
    );

    // ---- The decoder, the decoded polynomials and the keys

    wire        decodes, decodes_key;
    wire [12:0] decode_at;
    wire [23:0] decode_pair;

    mlkem_decoder decoder (
        .clk(clk), .reset(unit_reset[UNIT_DECODE]),
        .start(start[UNIT_DECODE]), .operands(operands[DECODE_WIDTH-1:0]), .done(done[UNIT_DECODE]),
        .read_address(decoder_at), .stored(stored_for_decoder),
        .write_decoded(decodes), .write_key(decodes_key),
        .write_address(decode_at), .write_pair(decode_pair)
    );

    mlkem_memory #(.READERS(3)) decoded (
        .clk(clk), .wipe(memory_wipe),
        .write(decodes), .write_address(decode_at[9:0]), .write_data(decode_pair),
        .read_addresses({transformer_at, first_addend_at, second_addend_at}),
        .read_data({decoded_for_transformer, first_decoded, second_decoded})
    );

    mlkem_key_memory keys (
        .clk(clk), .wipe(memory_wipe),
        .sampled(samples), .sampled_address(sample_at), .sampled_pair(sample_pair),
        .decoded(decodes_key), .decoded_address(decode_at), .decoded_pair(decode_pair),
        .read_address(key_at), .read_pair(key)
    );

    // ---- The transformer, and the transformed polynomials

    wire        transforms;
    wire [9:0]  transform_at;
    wire [23:0] transform_pair;

    mlkem_transformer transformer (
        .clk(clk), .reset(unit_reset[UNIT_TRANSFORM]),
        .start(start[UNIT_TRANSFORM]), .operands(operands[TRANSFORM_WIDTH-1:0]),
        .ready(ready[UNIT_TRANSFORM]), .done(done[UNIT_TRANSFORM]),
        .read_address(transformer_at), .decoded(decoded_for_transformer), .sum(sum_for_transformer),
        .write(transforms), .write_address(transform_at), .write_pair(transform_pair)
    );

    mlkem_memory #(.READERS(2)) transformed (
        .clk(clk), .wipe(memory_wipe),
        .write(transforms), .write_address(transform_at), .write_data(transform_pair),
        .read_addresses({factor_at, result_at}), .read_data({factor, result})
    );

    // ---- The accumulator, and the sums

    wire        accumulates;
    wire [9:0]  accumulate_at;
    wire [23:0] accumulate_pair;

    mlkem_accumulator accumulator (
        .clk(clk), .reset(unit_reset[UNIT_MULTIPLY]),
        .start(start[UNIT_MULTIPLY]), .operands(operands[MULTIPLY_WIDTH-1:0]),
        .ready(ready[UNIT_MULTIPLY]), .done(done[UNIT_MULTIPLY]),
        .key_address(key_at), .key(key), .transformed_address(factor_at), .transformed(factor),
        .sum_address(partial_sum_at), .sum(partial_sum),
        .write(accumulates), .write_address(accumulate_at), .write_pair(accumulate_pair)
    );

    mlkem_memory #(.READERS(3)) sums (
        .clk(clk), .wipe(memory_wipe),
        .write(accumulates), .write_address(accumulate_at), .write_data(accumulate_pair),
        .read_addresses({partial_sum_at, transformer_at, second_addend_at}),
        .read_data({partial_sum, sum_for_transformer, second_sum})
    );

    // ---- The encoder, and the encoded words

    wire        encodes;
    wire [9:0]  encode_at;
    wire [63:0] encode_word;

    mlkem_encoder encoder (
        .clk(clk), .reset(unit_reset[UNIT_ENCODE]),
        .start(start[UNIT_ENCODE]), .operands(operands[ENCODE_WIDTH-1:0]), .done(done[UNIT_ENCODE]),
        .transformed_address(result_at), .transformed(result),
        .first_address(first_addend_at), .first_decoded(first_decoded),
        .second_address(second_addend_at), .second_decoded(second_decoded), .second_sum(second_sum),
        .write(encodes), .write_address(encode_at), .write_word(encode_word)
    );

    mlkem_memory #(.WIDTH(64)) encoded (
        .clk(clk), .wipe(memory_wipe),
        .write(encodes), .write_address(encode_at), .write_data(encode_word),
        .read_addresses(mover_at), .read_data(encoded_for_mover)
    );
endmodule

`default_nettype wire
