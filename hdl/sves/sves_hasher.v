// Both of the scheme's byte generators, on one pair of SHA cores. Write a text after a start.
//
// start_indices  Hash(text | little-endian counter), last digest and last byte first.
// start_mask     Hash(Hash(text) | big-endian counter), in order and without end.
//
// Either start, or `reset`, abandons what was under way; the text may begin two cycles later.
// Bytes come at most every second cycle, without back-pressure.
`default_nettype none

module sves_hasher (
    input  wire       clk,
    input  wire       reset,
    input  wire       wipe,
    input  wire       sha256,
    input  wire [7:0] index_digests,

    input  wire       start_indices,
    input  wire       start_mask,
    input  wire       refill,       // pulse: one more index digest
    input  wire       text_valid,
    input  wire [7:0] text_data,
    input  wire       text_ends,    // pulse, with the last byte or after it

    output reg        mask_seeded,  // pulse: the inner hash is done
    output wire       index_valid,
    output wire       mask_valid,
    output wire [7:0] byte_data,
    output wire       byte_last     // of a digest
);
    reg for_indices, for_mask, counted;
    reg abandon, clear;
    reg reseeding;  // the inner digest is being written back as the text

    wire sha1_done, sha256_done, byte_valid;
    wire digest_done = (sha1_done || sha256_done) && !abandon;
    wire starts      = reset || start_indices || start_mask;

    reg       write, write_ends, take_digest;
    reg [7:0] write_data;

    always @(posedge clk) begin
        abandon     <= starts;
        clear       <= starts || (digest_done && !counted);
        mask_seeded <= digest_done && !counted && !starts;
        take_digest <= digest_done && !starts;

        if (mask_seeded) begin
            counted   <= 1'b1;
            reseeding <= 1'b1;
        end
        if (reseeding && byte_valid && byte_last) begin
            reseeding <= 1'b0;
            for_mask  <= 1'b1;
        end
        if (starts) begin
            for_indices <= start_indices && !reset;
            counted     <= start_indices && !reset;
            for_mask    <= 1'b0;
            reseeding   <= 1'b0;
        end

        write      <= !starts && (reseeding ? byte_valid : text_valid);
        write_ends <= !starts && (reseeding ? byte_valid && byte_last : text_ends);
        write_data <= reseeding ? byte_data : text_data;
    end

    assign index_valid = byte_valid && for_indices && !abandon;
    assign mask_valid  = byte_valid && for_mask;

    // verilator lint_off UNUSED
    wire [8:0]  length;
    // verilator lint_on UNUSED
    wire [2:0]  final_block, read_block;
    wire [15:0] counter;
    wire [3:0]  sha1_word_number, sha256_word_number;
    wire [31:0] word;
    wire        padded, block_valid, sha1_ready, sha256_ready;
    wire        block_continues, block_resumes, block_saves, block_is_final;

    hash_text text (
        .clk(clk), .wipe(wipe), .clear(clear), .byte_valid(write), .byte_data(write_data),
        .length(length), .final_block(final_block), .counted(counted),
        .counter(for_indices ? {counter[7:0], counter[15:8]} : counter),
        .address({read_block, sha256 ? sha256_word_number : sha1_word_number}),
        .padded(padded), .word(word)
    );

    hash_sequencer sequencer (
        .clk(clk), .clear(clear),
        .counted(counted), .descending(for_indices), .digests(index_digests), .refill(refill),
        .whole_blocks(length[8:6]), .final_block(final_block), .text_ends(write_ends),
        .counter(counter), .read_block(read_block), .padded(padded),
        .block_valid(block_valid), .block_ready(sha256 ? sha256_ready : sha1_ready),
        .block_continues(block_continues), .block_resumes(block_resumes),
        .block_saves(block_saves), .block_is_final(block_is_final)
    );

    wire [159:0] sha1_digest;
    wire [255:0] sha256_digest;

    sha1_core sha1 (
        .clk(clk), .reset(abandon), .wipe(wipe),
        .block_valid(block_valid && !sha256), .block_ready(sha1_ready),
        .block_continues(block_continues), .block_resumes(block_resumes),
        .block_saves(block_saves), .block_is_final(block_is_final),
        .word_number(sha1_word_number), .word(word),
        .digest_valid(sha1_done), .digest(sha1_digest)
    );

    sha256_core sha2 (
        .clk(clk), .reset(abandon), .wipe(wipe),
        .block_valid(block_valid && sha256), .block_ready(sha256_ready),
        .block_continues(block_continues), .block_resumes(block_resumes),
        .block_saves(block_saves), .block_is_final(block_is_final),
        .word_number(sha256_word_number), .word(word),
        .digest_valid(sha256_done), .digest(sha256_digest)
    );

    digest_serializer serializer (
        .clk(clk), .reset(abandon), .wipe(wipe),
        .sha256(sha256), .backwards(for_indices), .fast(reseeding), .load(take_digest),
        .digest({sha256 ? sha256_digest[255:96] : sha1_digest, sha256_digest[95:0]}),
        .byte_valid(byte_valid), .byte_data(byte_data), .byte_last(byte_last)
    );
endmodule

`default_nettype wire
