// A memory of limbs, in banks as deep as one small block RAM, which a wipe clears side by side.
// A read takes three cycles, and sees a write made two or more cycles before it.
`default_nettype none

module limb_memory #(
    parameter integer M            = 64,  // bits in a limb
    parameter integer ADDRESS_BITS = 11   // above 10
) (
    input  wire                    clk,
    input  wire                    wipe,
    input  wire                    write,
    input  wire [ADDRESS_BITS-1:0] write_address,
    input  wire [M-1:0]            write_data,
    input  wire [ADDRESS_BITS-1:0] read_address,
    output reg  [M-1:0]            read_data
);
    localparam integer PLACE_BITS = 10, BANK_BITS = ADDRESS_BITS - PLACE_BITS;

    wire [M-1:0] fetched[0:(1 << BANK_BITS)-1];

    genvar bank;
    generate
        for (bank = 0; bank < 1 << BANK_BITS; bank = bank + 1) begin : banks
            wide_ram #(.SLICES(M / 16), .ADDRESS_BITS(PLACE_BITS)) ram (
                .clk(clk), .wipe(wipe),
                .write(write && write_address[PLACE_BITS+:BANK_BITS] == bank),
                .write_address(write_address[PLACE_BITS-1:0]), .write_data(write_data),
                .read_address(read_address[PLACE_BITS-1:0]), .read_data(fetched[bank])
            );
        end
    endgenerate

    reg [BANK_BITS-1:0] asked_bank, fetched_bank;

    always @(posedge clk) begin
        asked_bank   <= read_address[PLACE_BITS+:BANK_BITS];
        fetched_bank <= asked_bank;
        read_data    <= fetched[fetched_bank];
    end
endmodule

`default_nettype wire
