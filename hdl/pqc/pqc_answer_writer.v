// Holds a result back until `send`, and then writes an answer to DO, a word a cycle: a header and
// the result, if there is one to give, and a status. A result that is not sent never leaves its
// memory, and `do_data` is zero while `do_valid` is low.
`default_nettype none

module pqc_answer_writer (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        rewind,      // a new result begins
    input  wire        write,
    input  wire [63:0] write_data,
    input  wire        send,        // pulse; hold the next four until `sent`
    input  wire        has_result,
    input  wire [15:0] segment,
    input  wire [11:0] result_bytes,
    input  wire [3:0]  cause,
    output reg         sent,        // pulse
    output reg  [63:0] do_data,
    output reg         do_valid,
    input  wire        do_ready,
    output reg         do_last
);
    `include "pqc_words.vh"

    // ---- The result

    reg  [8:0]  write_address, read_address;
    wire [63:0] stored;

    always @(posedge clk) begin
        if (reset || rewind) write_address <= 9'd0;
        else if (write) write_address <= write_address + 1'b1;
    end

    wide_ram ram (
        .clk(clk), .wipe(wipe),
        .write(write), .write_address(write_address), .write_data(write_data),
        .read_address(read_address), .read_data(stored)
    );

    // ---- Each word of the answer is ordered when there is room, and is ready three cycles later.

    localparam [1:0] IDLE = 0, HEADER = 1, RESULT = 2, STATUS = 3;

    reg        room;
    reg [1:0]  state;
    reg [11:0] bytes_left;

    wire       whole_word = bytes_left[11:3] != 0;
    wire       last_word  = bytes_left[11:4] == 0 && bytes_left[3:0] <= 4'd8;
    wire [7:0] lanes      = whole_word ? 8'hff : ~(8'hff << bytes_left[2:0]);

    always @(posedge clk) begin
        case (state)
            IDLE: begin
                read_address <= 9'd0;
                bytes_left   <= result_bytes;
                if (send) state <= has_result ? HEADER : STATUS;
            end
            HEADER: if (room) state <= bytes_left != 0 ? RESULT : STATUS;
            RESULT: if (room) begin
                read_address <= read_address + 1'b1;
                bytes_left   <= bytes_left - 12'd8;
                if (last_word) state <= STATUS;
            end
            STATUS: if (room) state <= IDLE;
        endcase
        if (reset) state <= IDLE;
    end

    wire       header_due, status_due;
    wire [7:0] lanes_due;

    delay_line #(.WIDTH(10), .CYCLES(2)) to_stored (
        .clk(clk), .reset(reset),
        .d(room ? {state == HEADER, state == STATUS, state == RESULT ? lanes : 8'd0} : 10'd0),
        .q({header_due, status_due, lanes_due})
    );

    wire [63:0] header = {32'd0, segment, 4'd0, result_bytes};
    wire [63:0] status = {cause == CAUSE_NONE ? STATUS_SUCCESS : STATUS_FAILURE, 56'd0, cause};
    wire [63:0] result;

    genvar lane;
    generate
        for (lane = 0; lane < 8; lane = lane + 1) begin : bytes
            assign result[8*lane+:8] = lanes_due[lane] ? stored[8*lane+:8] : 8'd0;
        end
    endgenerate

    // ---- A short queue covers the words on their way when DO stalls.

    wire        queued;
    wire [64:0] first;
    // verilator lint_off UNUSED
    wire [4:0]  level;
    // verilator lint_on UNUSED
    wire        advance = !do_valid || do_ready;

    lut_fifo #(.WIDTH(65), .DEPTH_BITS(4)) queue (
        .clk(clk), .reset(reset), .wipe(wipe),
        .push(header_due || status_due || lanes_due[0]),
        .in_data({status_due, header_due ? header : status_due ? status : result}),
        .out_valid(queued), .out_ready(advance), .out_data(first), .level(level)
    );

    always @(posedge clk) begin
        room <= level[4:3] == 0;
        sent <= do_valid && do_ready && do_last;

        if (reset || (advance && !queued)) {do_valid, do_last, do_data} <= 66'd0;
        else if (advance) {do_valid, do_last, do_data} <= {1'b1, first};
    end
endmodule

`default_nettype wire
