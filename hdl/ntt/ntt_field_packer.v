// Joins the low `bits` bits of one value a cycle into pieces of 16, lowest first. A piece follows
// the value that completes it by three cycles. A run of values must fill its last piece.
`default_nettype none

module ntt_field_packer (
    input  wire        clk,
    input  wire        reset,
    input  wire [3:0]  bits,  // 1 to 14, from a cycle before the run
    input  wire        value_valid,
    input  wire [13:0] value,
    output reg         piece_valid,
    output reg  [15:0] piece
);
    reg [13:0] mask, field;
    reg [3:0]  filled;  // bits of the piece, before `field`
    reg [28:0] placed;
    reg [15:0] partial;
    reg        field_valid, completes;

    always @(posedge clk) begin
        mask        <= ~(14'h3fff << bits);
        field       <= value_valid ? value & mask : 14'd0;
        field_valid <= value_valid;

        placed <= {15'd0, field} << filled;
        if (field_valid) {completes, filled} <= {1'b0, filled} + {1'b0, bits};
        else completes <= 1'b0;

        piece       <= partial | placed[15:0];
        piece_valid <= completes;
        partial     <= completes ? {3'd0, placed[28:16]} : partial | placed[15:0];

        if (reset) begin
            filled  <= 0;
            partial <= 0;
        end
    end
endmodule

`default_nettype wire
