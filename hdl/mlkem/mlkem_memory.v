// 1,024 words with one writer, and a copy for each reader, so that no unit ever waits for a port.
// A read takes 3 cycles.
`default_nettype none

module mlkem_memory #(
    parameter integer WIDTH   = 24,  // a pair of coefficients, or 64
    parameter integer READERS = 1
) (
    input  wire                     clk,
    input  wire                     wipe,
    input  wire                     write,
    input  wire [9:0]               write_address,
    input  wire [WIDTH-1:0]         write_data,
    input  wire [10*READERS-1:0]    read_addresses,
    output wire [WIDTH*READERS-1:0] read_data
);
    localparam integer SLICES = (WIDTH + 17) / 18;

    wire wiping;

    fanout_register local_wipe (.clk(clk), .d(wipe), .q(wiping));

    genvar reader;
    generate
        for (reader = 0; reader < READERS; reader = reader + 1) begin : copies
            wire [9:0] address;

            fanout_register #(.WIDTH(10)) near_ram (
                .clk(clk), .d(read_addresses[10*reader+:10]), .q(address)
            );

            wide_ram #(.SLICES(SLICES), .SLICE_WIDTH(WIDTH / SLICES), .ADDRESS_BITS(10)) ram (
                .clk(clk), .wipe(wiping),
                .write(write), .write_address(write_address), .write_data(write_data),
                .read_address(address), .read_data(read_data[WIDTH*reader+:WIDTH])
            );
        end
    endgenerate
endmodule

`default_nettype wire
