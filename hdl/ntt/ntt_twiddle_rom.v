// The powers of each ring's root of unity, in block RAM, for two readers. A read takes two cycles.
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
    // The product of root^(2^(bits - 1 - i)) for each bit i of k.
    function [13:0] power(input integer root, input integer q, input integer bits, input integer k);
        integer i, result;
        begin
            result = 1;
            for (i = 0; i < bits; i = i + 1) result = result * result % q * (k[i] ? root : 1) % q;
            power = result[13:0];
        end
    endfunction

    (* ram_style = "block" *)
    reg [13:0] powers[0:2047];

    integer entry;
    initial begin
        for (entry = 0; entry < 128; entry = entry + 1) powers[entry] = power(17, 3329, 7, entry);
        for (entry = 128; entry < 256; entry = entry + 1) powers[entry] = power(17, 3329, 8, entry);
        for (entry = 256; entry < 512; entry = entry + 1) powers[entry] = power(62, 7681, 8, entry);
        for (entry = 512; entry < 1024; entry = entry + 1)
            powers[entry] = power(10968, 12289, 9, entry);
        for (entry = 1024; entry < 2048; entry = entry + 1)
            powers[entry] = power(7, 12289, 10, entry);
    end

    reg [14*READERS-1:0] fetched;
    integer              reader;

    always @(posedge clk) begin
        for (reader = 0; reader < READERS; reader = reader + 1)
            fetched[14*reader+:14] <= powers[addresses[11*reader+:11]];
        twiddles <= fetched;
    end
endmodule

`default_nettype wire
