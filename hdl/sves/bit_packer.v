// Packs narrow words into wider ones, lowest bit first, and fills the last with zeros.
// It takes a word a cycle without back-pressure. Latency: 2 cycles. `done` pulses 3 cycles after
// `in_last`, by when everything has left, and the packer is then ready for a new run.
`default_nettype none

module bit_packer #(
    parameter integer UNIT      = 4,   // bits; both widths are multiples of it
    parameter integer IN_UNITS  = 11,
    parameter integer FILL_BITS = 4    // an output word has 2**FILL_BITS units
) (
    input  wire                         clk,
    input  wire                         reset,
    input  wire                         in_valid,
    input  wire [UNIT*IN_UNITS-1:0]     in_data,
    input  wire                         in_last,
    output reg                          out_valid,
    output reg  [(UNIT<<FILL_BITS)-1:0] out_data,
    output reg                          done
);
    localparam integer IN_WIDTH = UNIT * IN_UNITS, OUT_WIDTH = UNIT << FILL_BITS;

    reg [FILL_BITS-1:0]          fill;
    reg [IN_WIDTH+OUT_WIDTH-1:0] placed;
    reg [OUT_WIDTH-1:0]          held;
    reg                          completes, placed_last, flushing;

    wire [FILL_BITS:0]   next_fill = {1'b0, fill} + IN_UNITS[FILL_BITS:0];
    wire [OUT_WIDTH-1:0] joined    = held | placed[OUT_WIDTH-1:0];

    always @(posedge clk) begin
        if (in_valid) fill <= next_fill[FILL_BITS-1:0];
        placed      <= in_valid ? {{OUT_WIDTH{1'b0}}, in_data} << UNIT * fill : 0;
        completes   <= in_valid && next_fill[FILL_BITS];
        placed_last <= in_valid && in_last;
        flushing    <= placed_last;
        done        <= flushing;

        out_valid <= completes || (flushing && fill != 0);
        out_data  <= joined;
        held      <= completes ? {{OUT_WIDTH - IN_WIDTH{1'b0}}, placed[OUT_WIDTH+:IN_WIDTH]}
                   : joined;

        if (reset || flushing) begin
            fill <= 0;
            held <= 0;
        end
        if (reset) begin
            completes   <= 0;
            placed_last <= 0;
            flushing    <= 0;
            done        <= 0;
            out_valid   <= 0;
        end
    end
endmodule

`default_nettype wire
