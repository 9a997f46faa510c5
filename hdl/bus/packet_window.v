// Packets through registers: a request is written half a word at a time, and the response is
// kept in a memory that reads back at RESPONSE_WINDOW. It never stalls the bus. The engine takes
// words as fast as AXI4-Lite can bring them; one sent before the last response is an overrun.
`default_nettype none

module packet_window (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        write,
    input  wire [15:0] write_address,
    input  wire [31:0] write_data,
    output wire        takes_write,
    input  wire [15:0] read_address,
    output wire [31:0] read_data,  // two cycles after its address, when the port takes it
    output reg         busy,       // from a request's last word until its response is stored
    output reg         overrun,    // pulse

    output wire        request_valid,
    input  wire        request_ready,
    output wire [63:0] request_data,
    output wire        request_last,
    input  wire        response_valid,
    output wire        response_ready,
    input  wire [63:0] response_data,
    input  wire        response_last
);
    `include "registers.vh"

    reg        at_low, at_high, at_end, reads_low, reads_high;
    reg [31:0] low_half;

    wire sends     = write && (at_high || at_end);
    wire in_window = read_address[15:12] == RESPONSE_WINDOW[15:12];

    assign takes_write   = at_low || at_high || at_end;
    assign request_valid = sends && !busy;
    assign request_data  = {write_data, low_half};
    assign request_last  = at_end;

    // A word is taken in the cycle after it is offered, and stored whole. Choosing its half as it is
    // read shares LUTs with the registers' read data.
    reg        takes;
    reg        store;
    reg [8:0]  address;
    reg [63:0] word;
    reg        ends;

    initial address = 0;

    assign response_ready = takes;

    always @(posedge clk) begin
        at_low     <= write_address == REG_REQUEST_LOW;
        at_high    <= write_address == REG_REQUEST_HIGH;
        at_end     <= write_address == REG_REQUEST_END;
        reads_low  <= in_window && !read_address[2];
        reads_high <= in_window && read_address[2];
        overrun    <= sends && (busy || !request_ready);

        if (reset) low_half <= 32'd0;
        else if (write && at_low) low_half <= write_data;

        takes <= !reset && response_valid && !takes;
        store <= reset ? wipe : takes;
        ends  <= takes && response_last;
        word  <= reset ? 64'd0 : response_data;

        if (!wipe && (reset || ends)) address <= 9'd0;
        else if (store) address <= address + 1'b1;

        if (reset || ends) busy <= 1'b0;
        else if (request_valid && request_ready && request_last) busy <= 1'b1;
    end

    wire [63:0] stored;
    wire        unused = &read_address[1:0];
    reg  [31:0] low_read, high_read;  // zero unless chosen, which their reset does without a LUT

    always @(posedge clk) begin
        low_read  <= reads_low ? stored[31:0] : 32'd0;
        high_read <= reads_high ? stored[63:32] : 32'd0;
    end

    assign read_data = low_read | high_read;

    genvar lane;
    generate
        for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
            // verilator lint_off PINCONNECTEMPTY
            block_ram #(.WIDTH(16), .ADDRESS_BITS(9)) responses (
                .clk         (clk),
                .a_write     (store),
                .a_address   (address),
                .a_write_data(word[16*lane+:16]),
                .a_read_data (),
                .b_address   (read_address[11:3]),
                .b_read_data (stored[16*lane+:16])
            );
            // verilator lint_on PINCONNECTEMPTY
        end
    endgenerate
endmodule

`default_nettype wire
