// Queues a response, so that nothing before it ever has to stall, and closes it with a check word
// and a trailer. It holds 512 words. While `room` is high, 375 more and that ending will fit.
// `close` comes two or more cycles after the last `push`, and `refusal` is held for two more.
`default_nettype none

module response_queue (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        push,
    input  wire [63:0] push_data,
    input  wire        close,
    input  wire [7:0]  refusal,
    output reg         room,
    output wire        response_valid,
    input  wire        response_ready,
    output wire [63:0] response_data,
    output wire        response_last
);
    `include "trailer.vh"

    reg        write, write_last, closing;
    reg [63:0] write_data, checksum;
    reg [8:0]  write_address, read_address;

    wire [63:0] rotated = {checksum[62:0], checksum[63]};

    always @(posedge clk) begin
        closing    <= close;
        write      <= push || close || closing;
        write_last <= closing;
        write_data <= closing ? {TRAILER_MAGIC, 40'd0, refusal} : close ? rotated : push_data;
        if (write) begin
            checksum      <= rotated ^ write_data;
            write_address <= write_address + 1'b1;
        end
        if (reset || write_last) checksum <= 0;
        if (reset) begin
            closing       <= 0;
            write         <= 0;
            write_address <= 0;
        end
    end

    // Words move on from the block RAM to a short FIFO, every second cycle as the bus takes them.
    // verilator lint_off UNUSED
    wire [67:0] fetched;
    reg  [8:0]  waiting;
    wire [4:0]  level;
    // verilator lint_on UNUSED
    reg         fetch;
    wire        arrives;

    always @(posedge clk) begin
        fetch   <= !fetch && read_address != write_address && level[4:3] == 0;
        waiting <= write_address - read_address;
        room    <= waiting[8:7] == 0;
        if (fetch) read_address <= read_address + 1'b1;
        if (reset) begin
            fetch        <= 0;
            read_address <= 0;
        end
    end

    wide_ram #(.SLICE_WIDTH(17)) ram (
        .clk(clk), .wipe(wipe),
        .write(write), .write_address(write_address), .write_data({3'd0, write_last, write_data}),
        .read_address(read_address), .read_data(fetched)
    );

    delay_line #(.CYCLES(2)) to_fifo (.clk(clk), .reset(reset), .d(fetch), .q(arrives));

    lut_fifo #(.WIDTH(65), .DEPTH_BITS(4)) fifo (
        .clk(clk), .reset(reset), .wipe(wipe), .push(arrives), .in_data(fetched[64:0]),
        .out_valid(response_valid), .out_ready(response_ready),
        .out_data({response_last, response_data}), .level(level)
    );
endmodule

`default_nettype wire
