// The round constants of SHA-256 (FIPS 180-4, section 4.2.2). Latency: 1 cycle.
`default_nettype none

module sha256_constants (
    input  wire        clk,
    input  wire [ 5:0] round,
    output reg  [31:0] value
);
    localparam [64*32-1:0] TABLE = {
        256'h428a2f98_71374491_b5c0fbcf_e9b5dba5_3956c25b_59f111f1_923f82a4_ab1c5ed5,
        256'hd807aa98_12835b01_243185be_550c7dc3_72be5d74_80deb1fe_9bdc06a7_c19bf174,
        256'he49b69c1_efbe4786_0fc19dc6_240ca1cc_2de92c6f_4a7484aa_5cb0a9dc_76f988da,
        256'h983e5152_a831c66d_b00327c8_bf597fc7_c6e00bf3_d5a79147_06ca6351_14292967,
        256'h27b70a85_2e1b2138_4d2c6dfc_53380d13_650a7354_766a0abb_81c2c92e_92722c85,
        256'ha2bfe8a1_a81a664b_c24b8b70_c76c51a3_d192e819_d6990624_f40e3585_106aa070,
        256'h19a4c116_1e376c08_2748774c_34b0bcb5_391c0cb3_4ed8aa4a_5b9cca4f_682e6ff3,
        256'h748f82ee_78a5636f_84c87814_8cc70208_90befffa_a4506ceb_bef9a3f7_c67178f2
    };

    // One 64-entry column for each output bit, which is exactly one LUT.
    genvar position, entry;
    generate
        for (position = 0; position < 32; position = position + 1) begin : columns
            wire [63:0] column;
            for (entry = 0; entry < 64; entry = entry + 1) begin : entries
                assign column[entry] = TABLE[32*(63-entry)+position];
            end
            always @(posedge clk) value[position] <= column[round];
        end
    endgenerate
endmodule

`default_nettype wire
