// Runs a packet's list of loads, Montgomery multiplications and stores on a file of long numbers.
// Its cycles depend on the number of limbs and the kinds of operation, and on no value or register.
`default_nettype none

module rsa_engine #(
    parameter integer M = 64  // bits in a limb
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
        if (M != 16 && M != 32 && M != 64) begin : check
            M_must_be_16_32_or_64 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    // Each memory has a wipe of its own, which reaches every bit of its width.
    wire wipe_numbers, wipe_sum, wipe_queue;

    fanout_register to_numbers (.clk(clk), .d(wipe), .q(wipe_numbers));
    fanout_register to_sum     (.clk(clk), .d(wipe), .q(wipe_sum));
    fanout_register to_queue   (.clk(clk), .d(wipe), .q(wipe_queue));

    wire        restart, word_valid, take, finished, overrun, sound;
    wire [63:0] word;

    request_reader reader (
        .clk(clk), .restart(restart),
        .request_valid(request_valid), .request_ready(request_ready),
        .request_data(request_data), .request_last(request_last),
        .word_valid(word_valid), .word_taken(take), .word(word),
        .finished(finished), .overrun(overrun), .sound(sound)
    );

    wire [7:0] limbs, refusal;
    wire [5:0] target, a, b, modulus;
    wire       start, multiply, store, ready, load, load_first, draining, room, close;

    rsa_commands #(.M(M)) commands (
        .clk(clk), .reset(reset),
        .restart(restart), .word_valid(word_valid), .take(take), .word(word),
        .finished(finished), .overrun(overrun), .sound(sound),
        .limbs(limbs), .start(start), .target(target), .a(a), .b(b), .modulus(modulus),
        .multiply(multiply), .store(store), .ready(ready), .draining(draining),
        .load(load), .load_first(load_first),
        .room(room), .close(close), .refusal(refusal), .refused(refused)
    );

    wire valid, first, last, opening, no_digit, closing, storing;

    pass_sequencer sequencer (
        .clk(clk), .reset(reset), .limbs(limbs), .multiply(multiply), .store(store), .ready(ready),
        .valid(valid), .first(first), .last(last),
        .opening(opening), .no_digit(no_digit), .closing(closing), .storing(storing)
    );

    wire [M-1:0] a_limb, shared_limb, result;
    wire         result_valid, result_first;

    number_file #(.M(M)) numbers (
        .clk(clk), .reset(reset), .wipe(wipe_numbers),
        .start(start), .target(target), .a(a), .b(b), .modulus(modulus),
        .valid(valid), .first(first), .a_limb(a_limb), .shared_limb(shared_limb),
        .write(load || result_valid), .write_first(load ? load_first : result_first),
        .write_limb(load ? word[M-1:0] : result)
    );

    montgomery_multiplier #(.M(M)) multiplier (
        .clk(clk), .reset(reset), .wipe(wipe_sum),
        .valid(valid), .first(first), .last(last),
        .opening(opening), .no_digit(no_digit), .closing(closing),
        .a_limb(a_limb), .shared_limb(shared_limb), .draining(draining),
        .result_valid(result_valid), .result_first(result_first), .result(result)
    );

    // A store's limbs take five cycles to read, and one more to get here.
    wire        push;
    reg  [63:0] stored_limb;

    always @(posedge clk) begin
        stored_limb        <= 64'd0;
        stored_limb[M-1:0] <= a_limb;
    end

    delay_line #(.CYCLES(6)) to_push (.clk(clk), .reset(reset), .d(valid && storing), .q(push));

    response_queue queue (
        .clk(clk), .reset(reset), .wipe(wipe_queue),
        .push(push), .push_data(stored_limb), .close(close), .refusal(refusal), .room(room),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last)
    );
endmodule

`default_nettype wire
