// The M units, with a copy of the controls for every four of them. The controls come two cycles
// before their `window`. `captured` is high three cycles after `ends_block`, and from then on each
// `shift` shows the next four results on `chunk` two cycles later. Reset zeroes every sum.
`default_nettype none

module unit_array #(
    parameter integer M     = 8,
    parameter integer WIDTH = 11  // of a coefficient
) (
    input  wire                   clk,
    input  wire                   reset,
    input  wire                   valid,
    input  wire                   negative,
    input  wire [1:0]             offset,
    input  wire                   ends_block,
    input  wire [WIDTH*(M+3)-1:0] window,
    output reg                    captured,
    input  wire                   shift,
    output wire [4*WIDTH-1:0]     chunk
);
    localparam integer GROUPS = (M + 3) / 4;

    reg       idle_early, negative_early, ends_early;
    reg [1:0] offset_early;
    reg       negative_next, ends_next, capture_next, advance_next;

    always @(posedge clk) begin
        idle_early     <= reset || !valid;
        negative_early <= !reset && negative;
        ends_early     <= !reset && ends_block;
        offset_early   <= reset ? 2'd0 : offset;

        negative_next <= negative_early;
        ends_next     <= !reset && ends_early;
        capture_next  <= reset || ends_early;
        advance_next  <= reset || ends_early || shift;

        captured <= !reset && ends_next;
    end

    wire [WIDTH-1:0] results[0:M+3];

    assign chunk = {results[3], results[2], results[1], results[0]};

    genvar group, unit;
    generate
        for (unit = M; unit < M + 4; unit = unit + 1) begin : past_the_end
            assign results[unit] = {WIDTH{1'b0}};
        end

        for (group = 0; group < GROUPS; group = group + 1) begin : groups
            wire [1:0] local_offset;
            wire       local_idle, local_negative, local_capture, local_advance;

            fanout_register #(.WIDTH(6)) controls (
                .clk(clk),
                .d  ({offset_early, idle_early, negative_next, capture_next, advance_next}),
                .q  ({local_offset, local_idle, local_negative, local_capture, local_advance})
            );

            for (unit = 4 * group; unit < 4 * group + 4 && unit < M; unit = unit + 1) begin : units
                arithmetic_unit #(.WIDTH(WIDTH)) au (
                    .clk       (clk),
                    .neighbours(window[WIDTH*unit+:4*WIDTH]),
                    .offset    (local_offset),
                    .idle      (local_idle),
                    .negative  (local_negative),
                    .capture   (local_capture),
                    .advance   (local_advance),
                    .shift_in  (results[unit+4]),
                    .result    (results[unit])
                );
            end
        end
    endgenerate
endmodule

`default_nettype wire
