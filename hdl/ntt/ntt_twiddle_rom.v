// The powers of each ring's root of unity, in block RAM, for each reader. A read takes two cycles.
// Entry k of a table is root^reversed(k), which is the order in which a transform needs them.
//
//     From   Ring            Root
//        0   3329, 256       17, of order 256. The upper half has FIPS 203's gammas, for pairs.
//      256   7681, 256       62
//      512   12289, 512      10968
//     1024   12289, 1024     7. Its first quarter is the table for n = 256.
`default_nettype none

module ntt_twiddle_rom #(
    parameter integer READERS = 2  // or 1
) (
    input  wire                  clk,
    input  wire [11*READERS-1:0] addresses,
    output reg  [14*READERS-1:0] twiddles
);
    (* ram_style = "block" *)
    reg [13:0] powers[0:2047];

    // A function would be shorter, but Yosys takes a minute over 2,048 calls.
    genvar row;
    generate
        for (row = 0; row < 2048; row = row + 32) begin : rows
            localparam integer Q    = row < 256 ? 3329 : row < 512 ? 7681 : 12289;
            localparam integer ROOT = row < 256 ? 17 : row < 512 ? 62 : row < 1024 ? 10968 : 7;
            localparam integer BITS = row < 128 ? 7 : row < 512 ? 8 : row < 1024 ? 9 : 10;

            // Fi is the factor that bit i of k brings in. The table's top bit brings the root.
            localparam integer F9 = BITS > 9 ? ROOT : 1;
            localparam integer F8 = BITS == 9 ? ROOT : F9 * F9 % Q;
            localparam integer F7 = BITS == 8 ? ROOT : F8 * F8 % Q;
            localparam integer F6 = BITS == 7 ? ROOT : F7 * F7 % Q;
            localparam integer F5 = F6 * F6 % Q, F4 = F5 * F5 % Q, F3 = F4 * F4 % Q;
            localparam integer F2 = F3 * F3 % Q, F1 = F2 * F2 % Q, F0 = F1 * F1 % Q;

            localparam integer FIRST = (row[9] ? F9 : 1) * (row[8] ? F8 : 1) % Q
                * (row[7] ? F7 : 1) % Q * (row[6] ? F6 : 1) % Q * (row[5] ? F5 : 1) % Q;

            // verilator lint_off WIDTH
            integer k;
            initial for (k = 0; k < 32; k = k + 1)
                powers[row+k] = FIRST * (k[4] ? F4 : 1) % Q * (k[3] ? F3 : 1) % Q
                    * (k[2] ? F2 : 1) % Q * (k[1] ? F1 : 1) % Q * (k[0] ? F0 : 1) % Q;
            // verilator lint_on WIDTH
        end
    endgenerate

    reg [14*READERS-1:0] fetched;
    integer              reader;

    always @(posedge clk) begin
        for (reader = 0; reader < READERS; reader = reader + 1)
            fetched[14*reader+:14] <= powers[addresses[11*reader+:11]];
        twiddles <= fetched;
    end
endmodule

`default_nettype wire
