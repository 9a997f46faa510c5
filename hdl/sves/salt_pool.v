// The random values that a packet brings for its attempts, four words each, used in order.
// A `pop` lays the next over the first `salt_bytes` of the message store, 3 to 6 cycles later.
`default_nettype none

module salt_pool (
    input  wire        clk,
    input  wire        rewind,
    input  wire        wipe,
    input  wire [5:0]  salt_bytes,
    input  wire        write,
    input  wire [9:0]  write_address,
    input  wire [63:0] write_data,
    input  wire        pop,
    output reg  [7:0]  salt_lanes,
    output reg  [1:0]  salt_row,
    output wire [63:0] salt_data
);
    reg [9:0]  address;
    reg        reading, fetching;
    reg [1:0]  fetched_row;
    reg [31:0] is_salt;  // a bit for each byte

    always @(posedge clk) begin
        is_salt <= ~(32'hffffffff << salt_bytes);

        if (reading) address <= address + 1'b1;
        reading <= pop || (reading && !(&address[1:0]));

        fetching    <= reading;
        fetched_row <= address[1:0];
        salt_row    <= fetched_row;
        salt_lanes  <= fetching ? is_salt[{fetched_row, 3'd0}+:8] : 8'd0;

        if (rewind) begin
            address <= 0;
            reading <= 0;
        end
    end

    wide_ram #(.ADDRESS_BITS(10)) ram (
        .clk(clk), .wipe(wipe),
        .write(write), .write_address(write_address), .write_data(write_data),
        .read_address(address), .read_data(salt_data)
    );
endmodule

`default_nettype wire
