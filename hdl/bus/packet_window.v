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
    output wire [31:0] read_data,  // a cycle after its address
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

    reg        at_low, at_high, at_end, in_window;
    reg [31:0] low_half;

    wire sends = write && (at_high || at_end);

    assign takes_write   = at_low || at_high || at_end;
    assign request_valid = sends && !busy;
    assign request_data  = {write_data, low_half};
    assign request_last  = at_end;

    // A word is stored in two cycles, low half first.
    reg        store;
    reg        upper;
    reg [9:0]  address;
    reg [31:0] half;
    reg        ends;

    initial address = 0;

    assign response_ready = upper;

    always @(posedge clk) begin
        at_low    <= write_address == REG_REQUEST_LOW;
        at_high   <= write_address == REG_REQUEST_HIGH;
        at_end    <= write_address == REG_REQUEST_END;
        in_window <= read_address[15:12] == RESPONSE_WINDOW[15:12];
        overrun   <= sends && (busy || !request_ready);

        if (reset) low_half <= 32'd0;
        else if (write && at_low) low_half <= write_data;

        upper <= !reset && response_valid && !upper;
        store <= reset ? wipe : response_valid;
        ends  <= upper && response_last;
        half  <= reset ? 32'd0 : upper ? response_data[63:32] : response_data[31:0];

        if (!wipe && (reset || ends)) address <= 10'd0;
        else if (store) address <= address + 1'b1;

        if (reset || ends) busy <= 1'b0;
        else if (request_valid && request_ready && request_last) busy <= 1'b1;
    end

    wire [31:0] stored;
    wire        unused = &read_address[1:0];

    assign read_data = in_window ? stored : 32'd0;

    genvar lane;
    generate
        for (lane = 0; lane < 2; lane = lane + 1) begin : lanes
            // verilator lint_off PINCONNECTEMPTY
            block_ram #(.WIDTH(16), .ADDRESS_BITS(10)) responses (
                .clk         (clk),
                .a_write     (store),
                .a_address   (address),
                .a_write_data(half[16*lane+:16]),
                .a_read_data (),
                .b_address   (read_address[11:2]),
                .b_read_data (stored[16*lane+:16])
            );
            // verilator lint_on PINCONNECTEMPTY
        end
    endgenerate
endmodule

`default_nettype wire
