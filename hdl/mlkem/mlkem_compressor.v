// FIPS 203's Compress, equation 4.7, in 3 cycles. It finds x / q to 12 binary places, and adds half
// of the last place that is kept, so the field is at the top of the result.
`default_nettype none

module mlkem_compressor (
    input  wire        clk,
    input  wire        whole,       // these two are held. Keep all 12 bits, unchanged,
    input  wire [11:0] half_place,  // or else round with this
    input  wire [11:0] coefficient,
    output reg  [11:0] field
);
    // The tables have 13 more places, and round up. Together they err by less than 2**-12, and
    // 4096x / q is never that close below a whole number.
    localparam [63:0] Q = 3329;

    (* rom_style = "logic" *) reg [24:0] high_shares[0:63];
    (* rom_style = "logic" *) reg [24:0] low_shares[0:63];

    integer i;
    initial for (i = 0; i < 64; i = i + 1) begin
        // verilator lint_off WIDTH
        high_shares[i] = (i * (64'd1 << 31) + Q - 1) / Q;
        low_shares[i]  = (i * (64'd1 << 25) + Q - 1) / Q;
        // verilator lint_on WIDTH
    end

    // verilator lint_off UNUSED
    reg [24:0] high, low, fraction;
    // verilator lint_on UNUSED
    reg [11:0] plain, plain_later;

    always @(posedge clk) begin
        high  <= high_shares[coefficient[11:6]];
        low   <= low_shares[coefficient[5:0]];
        plain <= coefficient;

        fraction    <= high + low;
        plain_later <= plain;

        field <= whole ? plain_later : fraction[24:13] + half_place;
    end
endmodule

`default_nettype wire
