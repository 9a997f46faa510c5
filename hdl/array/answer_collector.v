// Makes one stream of the engines' answers. For a bundle it takes an answer from each in turn, as
// the jobs were dealt. For any other packet it takes the first engine's and drops the others', and
// holds its trailer back until they have all ended. It passes a word in every second cycle.
`default_nettype none

module answer_collector #(
    parameter integer ENGINES = 3
) (
    input  wire                  clk,
    input  wire                  reset,
    input  wire                  begins,   // these two: job_dealer
    input  wire                  bundled,

    input  wire [ENGINES-1:0]    answer_valid,
    output wire [ENGINES-1:0]    answer_ready,
    input  wire [64*ENGINES-1:0] answer_data,
    input  wire [ENGINES-1:0]    answer_last,

    output wire                  collected_valid,
    input  wire                  collected_ready,
    output wire [63:0]           collected_data,
    output wire                  collected_last
);
    localparam [ENGINES-1:0] NONE = 0, FIRST = 1;

    reg [ENGINES-1:0] turn, dropping;
    reg [63:0]        chosen;
    wire              room, filled;

    wire [ENGINES-1:0] ending    = answer_valid & answer_ready & answer_last;
    wire               held_back = collected_last && dropping != NONE;

    assign answer_ready    = dropping | (room ? turn : NONE);
    assign collected_valid = filled && !held_back;

    integer i;
    always @(*) begin
        chosen = 64'd0;
        for (i = 0; i < ENGINES; i = i + 1)
            chosen = chosen | ({64{turn[i]}} & answer_data[64*i+:64]);
    end

    half_buffer #(.WIDTH(65)) collected (
        .clk(clk), .reset(reset),
        .in_valid((answer_valid & turn) != NONE), .in_ready(room),
        .in_data({(answer_last & turn) != NONE, chosen}),
        .out_valid(filled), .out_ready(collected_ready && !held_back),
        .out_data({collected_last, collected_data})
    );

    always @(posedge clk) begin
        if (reset || begins) turn <= FIRST;
        else if (bundled && ending != NONE) turn <= {turn[ENGINES-2:0], turn[ENGINES-1]};

        if (reset) dropping <= NONE;
        else if (begins && !bundled) dropping <= ~FIRST;
        else dropping <= dropping & ~ending;
    end
endmodule

`default_nettype wire
