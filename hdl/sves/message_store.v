// 512 bytes that hold the padded message (salt, length, message, zeros) from address 0, and the
// seed's constant parts above it. Writes choose their byte lanes.
// A read gives the word after two cycles and the byte after three, and sees earlier cycles' writes.
// While `wipe` is high it writes zeros over one word a cycle.
`default_nettype none

module message_store (
    input  wire        clk,
    input  wire        wipe,
    input  wire [7:0]  write_lanes,
    input  wire [5:0]  write_row,
    input  wire [63:0] write_data,
    input  wire [8:0]  read_address,  // of a byte
    output reg  [63:0] read_word,
    output reg  [7:0]  read_byte
);
    reg [7:0]  lanes;
    reg [5:0]  row;
    reg [63:0] data;
    reg [8:0]  address;
    reg [2:0]  read_lane;

    initial row = 0;

    always @(posedge clk) begin
        lanes <= write_lanes | {8{wipe}};
        data  <= wipe ? 64'd0 : write_data;
        row   <= wipe ? row + 1'b1 : write_lanes != 0 ? write_row : 6'd0;

        address   <= read_address;
        read_lane <= address[2:0];
        read_byte <= read_word[{read_lane, 3'd0}+:8];
    end

    genvar lane;
    generate
        for (lane = 0; lane < 8; lane = lane + 1) begin : columns
            (* ram_style = "distributed" *)
            reg [7:0] memory[0:63];

            always @(posedge clk) begin
                if (lanes[lane]) memory[row] <= data[8*lane+:8];
                read_word[8*lane+:8] <= memory[address[8:3]];
            end
        end
    endgenerate
endmodule

`default_nettype wire
