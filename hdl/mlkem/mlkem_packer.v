// Joins pairs of fields into words, lowest bit first: FIPS 203's ByteEncode. A word comes 4 cycles
// after the pair that fills it. A polynomial always ends with a word.
`default_nettype none

module mlkem_packer (
    input  wire        clk,
    input  wire        reset,
    input  wire [3:0]  bits,    // in a field: 1, 4, 5, 10, 11 or 12. Held.
    input  wire        valid,
    input  wire [11:0] first,   // each field is at the top
    input  wire [11:0] second,
    output reg         full,
    output reg  [63:0] word
);
    reg [23:0] joined;
    reg        has_joined, fills, placed_fills;
    reg [4:0]  offset;  // in steps of two bits
    reg [2:0]  byte_offset;
    reg [29:0] nudged;
    reg [85:0] placed;
    reg [21:0] spill;

    always @(posedge clk) begin
        case (bits)
            4'd1:    joined <= {22'd0, second[11], first[11]};
            4'd4:    joined <= {16'd0, second[11:8], first[11:8]};
            4'd5:    joined <= {14'd0, second[11:7], first[11:7]};
            4'd10:   joined <= {4'd0, second[11:2], first[11:2]};
            4'd11:   joined <= {2'd0, second[11:1], first[11:1]};
            default: joined <= {second, first};
        endcase
        has_joined <= valid;

        {fills, offset} <= has_joined ? {1'd0, offset} + {2'd0, bits} : 6'd0;
        nudged          <= has_joined ? {6'd0, joined} << {offset[1:0], 1'd0} : 30'd0;
        byte_offset     <= offset[4:2];

        placed       <= {56'd0, nudged} << {byte_offset, 3'd0};
        placed_fills <= fills;

        word  <= reset ? 64'd0 : (full ? {42'd0, spill} : word) | placed[63:0];
        spill <= placed[85:64];
        full  <= placed_fills;
    end
endmodule

`default_nettype wire
