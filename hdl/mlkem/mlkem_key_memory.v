// The keys' polynomials, in banks of eight. The sampler writes the banks that hold matrices, and
// the decoder the rest. Its one reader is the accumulator. A read takes 4 cycles.
`default_nettype none

module mlkem_key_memory (
    input  wire        clk,
    input  wire        wipe,
    input  wire        sampled,
    input  wire [12:0] sampled_address,
    input  wire [23:0] sampled_pair,
    input  wire        decoded,
    input  wire [12:0] decoded_address,
    input  wire [23:0] decoded_pair,
    input  wire [12:0] read_address,
    output reg  [23:0] read_pair
);
    `include "mlkem_instructions.vh"

    wire [24*KEY_BANKS-1:0] pairs;
    wire [2:0]              read_bank;
    reg  [KEY_BANKS-1:0]    chosen;
    reg  [23:0]             gathered;
    integer                 i;

    delay_line #(.WIDTH(3), .CYCLES(2)) to_choice (
        .clk(clk), .reset(1'b0), .d(read_address[12:10]), .q(read_bank)
    );

    always @* begin
        gathered = 0;
        for (i = 0; i < KEY_BANKS; i = i + 1)
            gathered = gathered | (pairs[24*i+:24] & {24{chosen[i]}});
    end

    always @(posedge clk) begin
        chosen    <= 1 << read_bank;
        read_pair <= gathered;
    end

    genvar bank;
    generate
        for (bank = 0; bank < KEY_BANKS; bank = bank + 1) begin : banks
            wire        offered = bank < MATRIX_BANKS ? sampled : decoded;
            wire [12:0] address = bank < MATRIX_BANKS ? sampled_address : decoded_address;
            reg         write;
            reg  [9:0]  write_address;
            reg  [23:0] write_pair;

            always @(posedge clk) begin
                write         <= offered && address[12:10] == bank;
                write_address <= address[9:0];
                write_pair    <= bank < MATRIX_BANKS ? sampled_pair : decoded_pair;
            end

            mlkem_memory polynomials (
                .clk(clk), .wipe(wipe),
                .write(write), .write_address(write_address), .write_data(write_pair),
                .read_addresses(read_address[9:0]), .read_data(pairs[24*bank+:24])
            );
        end
    endgenerate
endmodule

`default_nettype wire
