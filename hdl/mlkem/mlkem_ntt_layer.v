// One of the transform's seven layers: a commutator brings partners together, and a butterfly
// joins them. Takes 2**LAYER + 15 cycles.
`default_nettype none

module mlkem_ntt_layer #(
    parameter integer LAYER = 0  // in the order of use, forward or inverse
) (
    input  wire        clk,
    input  wire        reset,
    input  wire        in_valid,
    input  wire        in_inverse,
    input  wire [23:0] in_pair,
    output wire        out_valid,
    output wire        out_inverse,
    output wire [23:0] out_pair
);
    `include "mlkem_roots.vh"

    // Bit 0 of a pair's time now tells even coefficients from odd, which share their roots. The
    // next LAYER bits are those that earlier layers joined, and the rest are yet to be joined.
    (* rom_style = "logic" *) reg [11:0] roots[0:127];

    genvar i;
    generate
        for (i = 0; i < 64; i = i + 1) begin : fill
            localparam integer JOINED = i % (1 << LAYER), REST = reversed(i >> LAYER, 6 - LAYER);
            localparam [11:0] FORWARD = power_of_17((2 * JOINED + 1) << (6 - LAYER));
            localparam [11:0] INVERSE = power_of_17(256 - ((2 * REST + 1) << LAYER));

            initial roots[i]    = FORWARD;
            initial roots[64+i] = INVERSE;
        end
    endgenerate

    wire        valid, inverse, valid_later, inverse_later, layer_reset;
    wire [23:0] partners;
    reg  [6:0]  count, which_root;
    reg  [11:0] root;

    always @(posedge clk) begin
        count      <= valid ? count + 1'b1 : 7'd0;
        which_root <= {inverse, count[6:1]};
        root       <= roots[which_root];
    end

    fanout_register local_reset (.clk(clk), .d(reset), .q(layer_reset));

    mlkem_commutator #(.BIT(LAYER)) commutator (
        .clk(clk), .reset(layer_reset),
        .in_valid(in_valid), .in_inverse(in_inverse), .in_pair(in_pair),
        .out_valid(valid), .out_inverse(inverse), .out_pair(partners)
    );

    mlkem_butterfly butterfly (
        .clk(clk), .inverse(inverse), .inverse_later(inverse_later),
        .a(partners[11:0]), .b(partners[23:12]), .w(root),
        .first(out_pair[11:0]), .second(out_pair[23:12])
    );

    delay_line #(.WIDTH(2), .CYCLES(12)) to_late_adders (
        .clk(clk), .reset(layer_reset), .d({valid, inverse}), .q({valid_later, inverse_later})
    );
    delay_line #(.WIDTH(2), .CYCLES(2)) to_output (
        .clk(clk), .reset(layer_reset),
        .d({valid_later, inverse_later}), .q({out_valid, out_inverse})
    );
endmodule

`default_nettype wire
