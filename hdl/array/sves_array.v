// Several sves engines that look like one. A bundle is a header and a run of jobs, each a whole
// sves packet. The engines take the jobs in turn, and their records leave in the jobs' order.
// Any other packet goes to every engine and the first one answers, so all hold the same key.
//
//   request -> job_dealer -> sves_engine, ENGINES times -> answer_collector -> answer_joiner
//
// Nothing is queued here: an engine holds a job's last word and its whole answer by itself.
// Every path from one of these modules to the next starts at a register.
`default_nettype none

module sves_array #(
    parameter integer ENGINES = 3,  // 2 to 8
    parameter integer M       = 48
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
    `include "array_packets.vh"

    // verilator lint_off DECLFILENAME
    generate
        if (ENGINES < 2 || ENGINES > 8) begin : check
            ENGINES_must_be_from_2_to_8 stop ();
        end
    endgenerate
    // verilator lint_on DECLFILENAME

    wire [ENGINES-1:0]    dealt_valid, dealt_ready, answer_valid, answer_ready, answer_last;
    wire [64*ENGINES-1:0] answer_data;
    wire [63:0]           dealt_data, collected_data;
    wire                  dealt_last, collected_valid, collected_ready, collected_last;
    wire                  begins, bundled, job_answered, all_answered, response_ends, own_reset;

    fanout_register nearby (.clk(clk), .d(reset), .q(own_reset));

    job_dealer #(.ENGINES(ENGINES)) dealer (
        .clk(clk), .reset(own_reset),
        .request_valid(request_valid), .request_ready(request_ready),
        .request_data(request_data), .request_last(request_last),
        .dealt_valid(dealt_valid), .dealt_ready(dealt_ready),
        .dealt_data(dealt_data), .dealt_last(dealt_last),
        .begins(begins), .bundled(bundled),
        .job_answered(job_answered), .all_answered(all_answered), .response_ends(response_ends)
    );

    genvar i;
    generate
        for (i = 0; i < ENGINES; i = i + 1) begin : engines
            wire engine_reset, engine_wipe;

            fanout_register #(.WIDTH(2)) nearby (
                .clk(clk), .d({reset, wipe}), .q({engine_reset, engine_wipe})
            );

            // verilator lint_off PINCONNECTEMPTY
            sves_engine #(.M(M)) engine (
                .clk(clk), .reset(engine_reset), .wipe(engine_wipe),
                .request_valid(dealt_valid[i]), .request_ready(dealt_ready[i]),
                .request_data(dealt_data), .request_last(dealt_last),
                .response_valid(answer_valid[i]), .response_ready(answer_ready[i]),
                .response_data(answer_data[64*i+:64]), .response_last(answer_last[i]),
                .refused()
            );
            // verilator lint_on PINCONNECTEMPTY
        end
    endgenerate

    answer_collector #(.ENGINES(ENGINES)) collector (
        .clk(clk), .reset(own_reset), .begins(begins), .bundled(bundled),
        .answer_valid(answer_valid), .answer_ready(answer_ready),
        .answer_data(answer_data), .answer_last(answer_last),
        .collected_valid(collected_valid), .collected_ready(collected_ready),
        .collected_data(collected_data), .collected_last(collected_last)
    );

    answer_joiner joiner (
        .clk(clk), .reset(own_reset),
        .begins(begins), .bundled(bundled), .tag(dealt_data[BUNDLE_TAG_BIT+:32]),
        .job_answered(job_answered), .all_answered(all_answered), .response_ends(response_ends),
        .collected_valid(collected_valid), .collected_ready(collected_ready),
        .collected_data(collected_data), .collected_last(collected_last),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last), .refused(refused)
    );
endmodule

`default_nettype wire
