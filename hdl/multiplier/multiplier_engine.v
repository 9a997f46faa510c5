// The multiplier between a request stream and a response stream, with a register on each.
// Either stream moves at most a word every other cycle.
`default_nettype none

module multiplier_engine #(
    parameter integer M     = 8,
    parameter integer WIDTH = 13  // of a coefficient: packets may ask for a modulus up to 2^WIDTH
) (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        request_valid,
    output wire        request_ready,
    input  wire [63:0] request_data,
    input  wire        request_last,
    input  wire        request_partial,
    output wire        response_valid,
    input  wire        response_ready,
    output wire [63:0] response_data,
    output wire        response_last,
    output wire        begins,   // pulse: a header is being taken
    output wire        working,  // a packet is under way, and is not waiting for a request word
    output wire        refused   // pulse
);
    wire        in_valid, in_ready, in_last, in_partial;
    wire        out_valid, out_ready, out_last;
    wire [63:0] in_data, out_data;
    wire        idle;

    half_buffer #(.WIDTH(66)) requests (
        .clk(clk), .reset(reset),
        .in_valid(request_valid), .in_ready(request_ready),
        .in_data({request_partial, request_last, request_data}),
        .out_valid(in_valid), .out_ready(in_ready), .out_data({in_partial, in_last, in_data})
    );

    half_buffer #(.WIDTH(65)) responses (
        .clk(clk), .reset(reset),
        .in_valid(out_valid), .in_ready(out_ready), .in_data({out_last, out_data}),
        .out_valid(response_valid), .out_ready(response_ready),
        .out_data({response_last, response_data})
    );

    assign begins = idle && in_valid;

    wire        core_reset, slot, start;
    wire [10:0] n, weight, index;
    wire        load_valid, load_ready, load_last;
    wire        index_valid, index_ready, index_negative;
    wire        result_valid, result_ready, result_last;

    wire [4*WIDTH-1:0] load_data, result_data;

    multiplier_commands #(.WIDTH(WIDTH)) commands (
        .clk(clk), .reset(reset),
        .request_valid(in_valid), .request_ready(in_ready), .request_data(in_data),
        .request_last(in_last), .request_partial(in_partial),
        .response_valid(out_valid), .response_ready(out_ready), .response_data(out_data),
        .response_last(out_last),
        .idle(idle), .working(working), .refused(refused),
        .core_reset(core_reset), .n(n), .slot(slot),
        .load_valid(load_valid), .load_ready(load_ready),
        .load_data(load_data), .load_last(load_last),
        .start(start), .weight(weight),
        .index_valid(index_valid), .index_ready(index_ready),
        .index(index), .index_negative(index_negative),
        .result_valid(result_valid), .result_ready(result_ready),
        .result_data(result_data), .result_last(result_last)
    );

    ternary_multiplier #(.M(M), .WIDTH(WIDTH)) core (
        .clk(clk), .reset(core_reset), .wipe(wipe), .n(n), .slot(slot),
        .load_valid(load_valid), .load_ready(load_ready),
        .load_data(load_data), .load_last(load_last),
        .start(start), .weight(weight),
        .index_valid(index_valid), .index_ready(index_ready),
        .index(index), .index_negative(index_negative),
        .result_valid(result_valid), .result_ready(result_ready),
        .result_data(result_data), .result_last(result_last)
    );
endmodule

`default_nettype wire
