// Block RAMs side by side, with one write port and one read port, and registers around them.
// A read takes two cycles, and sees a write made two or more cycles before it.
// While `wipe` is high it writes zeros over one place a cycle.
`default_nettype none

module wide_ram #(
    parameter integer SLICES       = 4,
    parameter integer SLICE_WIDTH  = 16,  // 10 to 18
    parameter integer ADDRESS_BITS = 9
) (
    input  wire                          clk,
    input  wire                          wipe,
    input  wire                          write,
    input  wire [ADDRESS_BITS-1:0]       write_address,
    input  wire [SLICES*SLICE_WIDTH-1:0] write_data,
    input  wire [ADDRESS_BITS-1:0]       read_address,
    output reg  [SLICES*SLICE_WIDTH-1:0] read_data
);
    reg                           storing;
    reg  [ADDRESS_BITS-1:0]       place;
    reg  [SLICES*SLICE_WIDTH-1:0] stored;
    wire [SLICES*SLICE_WIDTH-1:0] fetched;

    initial place = 0;

    always @(posedge clk) begin
        storing   <= write || wipe;
        stored    <= wipe ? {SLICES * SLICE_WIDTH{1'b0}} : write_data;
        read_data <= fetched;
        place     <= wipe ? place + 1'b1 : write ? write_address : 0;
    end

    genvar slice;
    generate
        for (slice = 0; slice < SLICES; slice = slice + 1) begin : slices
            // verilator lint_off PINCONNECTEMPTY
            block_ram #(.WIDTH(SLICE_WIDTH), .ADDRESS_BITS(ADDRESS_BITS)) ram (
                .clk(clk), .a_write(storing), .a_address(place),
                .a_write_data(stored[SLICE_WIDTH*slice+:SLICE_WIDTH]), .a_read_data(),
                .b_address(read_address), .b_read_data(fetched[SLICE_WIDTH*slice+:SLICE_WIDTH])
            );
            // verilator lint_on PINCONNECTEMPTY
        end
    endgenerate
endmodule

`default_nettype wire
