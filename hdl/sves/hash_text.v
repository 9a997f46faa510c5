// Holds a text to be hashed. It is written a byte at a time, and read as SHA's big-endian words
// with a two-byte counter and the padding laid over its end, so one text serves many digests.
// A read takes three cycles, and sees a byte two cycles after `length` has counted it.
`default_nettype none

module hash_text (
    input  wire        clk,
    input  wire        wipe,

    input  wire        clear,
    input  wire        byte_valid,
    input  wire [7:0]  byte_data,
    output reg  [8:0]  length,       // at most 500 bytes
    output reg  [2:0]  final_block,  // of the padded text; a cycle behind `length`

    input  wire        counted,      // the counter follows the text
    input  wire [15:0] counter,      // first byte in the high bits
    input  wire [6:0]  address,      // block and word
    input  wire        padded,       // the block being read is the final one
    output reg  [31:0] word
);
    reg        write;
    reg [6:0]  write_address;
    reg [31:0] gathered;
    reg [8:0]  hashed_length;

    // verilator lint_off UNUSED
    wire [8:0] last_padding_byte = length + (counted ? 9'd10 : 9'd8);
    // verilator lint_on UNUSED

    integer lane;
    always @(posedge clk) begin
        write         <= byte_valid;
        write_address <= length[8:2];
        for (lane = 0; lane < 4; lane = lane + 1)
            if (clear) gathered[8*lane+:8] <= 8'd0;
            else if (length[1:0] == ~lane[1:0]) gathered[8*lane+:8] <= byte_data;

        if (clear) length <= 0;
        else if (byte_valid) length <= length + 1'b1;

        hashed_length <= length + (counted ? 9'd2 : 9'd0);
        final_block   <= last_padding_byte[8:6];
    end

    wire [31:0] stored;

    wide_ram #(.SLICES(2), .ADDRESS_BITS(7)) ram (
        .clk(clk), .wipe(wipe),
        .write(write), .write_address(write_address), .write_data(gathered),
        .read_address(address), .read_data(stored)
    );

    // What follows the text starts in the word where the text ends, and may spill into the next.
    wire [23:0] suffix = counted ? {counter, 8'h80} : 24'h800000;

    reg [47:0] placed_suffix;
    reg [6:0]  address_late, spill_address;
    reg [3:0]  text_lanes;
    reg        at_end, at_spill, at_length;

    always @(posedge clk) begin
        placed_suffix <= {suffix, 24'd0} >> {length[1:0], 3'd0};
        spill_address <= length[8:2] + 1'b1;
        address_late  <= address;

        at_end     <= address_late == length[8:2];
        at_spill   <= address_late == spill_address;
        at_length  <= padded && &address_late[3:0];
        text_lanes <= address_late < length[8:2] ? 4'b1111
                    : address_late == length[8:2] ? ~(4'b1111 >> length[1:0]) : 4'b0000;

        word <= stored & {{8{text_lanes[3]}}, {8{text_lanes[2]}},
                          {8{text_lanes[1]}}, {8{text_lanes[0]}}}
              | (at_end ? placed_suffix[47:16] : 32'd0)
              | (at_spill ? {placed_suffix[15:0], 16'd0} : 32'd0)
              | (at_length ? {20'd0, hashed_length, 3'd0} : 32'd0);
    end
endmodule

`default_nettype wire
