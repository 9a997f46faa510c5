// Writes one packet to a buffer over AXI3. The buffer is 128-byte aligned, so no burst of 16
// crosses 4 KB. A burst is announced only once all its words are in the FIFO, so it can be
// finished whatever becomes of the sender. Words past the buffer's end are dropped.
// `abort` drops what has not been announced; hold it until `quiet`.
`default_nettype none

module dma_writer (
    input  wire        clk,
    input  wire        reset,
    input  wire        abort,
    input  wire        wipe,
    input  wire        start,
    input  wire [31:7] address,
    input  wire [19:0] capacity,  // in words, at least one
    output wire        quiet,     // the packet has ended, and memory has acknowledged all of it
    output reg         bus_error,
    output reg         overflow,

    input  wire        in_valid,
    output reg         in_ready,
    input  wire [63:0] in_data,
    input  wire        in_last,

    output wire        m_axi_awvalid,
    input  wire        m_axi_awready,
    output wire [31:0] m_axi_awaddr,
    output wire [3:0]  m_axi_awlen,
    output wire        m_axi_wvalid,
    input  wire        m_axi_wready,
    output wire [63:0] m_axi_wdata,
    output wire        m_axi_wlast,
    input  wire        m_axi_bvalid,
    output wire        m_axi_bready,
    input  wire [1:0]  m_axi_bresp
);
    // ---- Gather a burst. A word is taken every other cycle, and accounted for in between.

    reg        receiving;
    reg        taken, taken_last;
    reg [19:0] room;
    reg        buffer_full;
    reg        gathered;      // a burst waits to be announced
    reg [3:0]  burst_length;  // words gathered, less one
    reg        announce;

    wire take   = in_valid && in_ready;
    wire stored = taken && !buffer_full;
    reg  fills_buffer;

    always @(posedge clk) begin
        in_ready   <= receiving && !take && !abort && !reset && !gathered
                   && !(taken && (taken_last || fills_buffer || burst_length == 4'd14));
        taken      <= take && !abort && !reset;
        taken_last <= in_last;
        overflow   <= taken && buffer_full;

        if (reset || abort || (taken && taken_last)) receiving <= 1'b0;
        else if (start) receiving <= 1'b1;

        if (start) room <= capacity;
        else if (stored) room <= room - 1'b1;
        fills_buffer <= room == 20'd1;

        if (start) buffer_full <= 1'b0;
        else if (stored && fills_buffer) buffer_full <= 1'b1;

        if (start || announce) burst_length <= 4'd15;
        else if (stored) burst_length <= burst_length + 1'b1;

        if (reset || abort || announce) gathered <= 1'b0;
        else if (stored && (taken_last || fills_buffer || burst_length == 4'd14)) gathered <= 1'b1;
    end

    // ---- Announce it and send it

    localparam [2:0] MOST_IN_FLIGHT = 3'd7;

    reg [31:7] next_address;
    reg        sending;
    reg [3:0]  beats_left;  // less one
    reg [2:0]  in_flight;   // bursts
    reg        acknowledged;
    reg [1:0]  response;
    reg        flush, wipe_fifo;

    wire        address_ready, word_valid, beat_ready;
    wire [63:0] word;

    wire send = sending && word_valid && beat_ready;

    assign m_axi_bready = 1'b1;
    assign quiet        = !receiving && !gathered && !announce && in_flight == 0;

    always @(posedge clk) begin
        // The address buffer is empty and only this fills it, so an announcement is always taken.
        announce <= gathered && !announce && !sending && address_ready && !abort && !reset
                 && in_flight != MOST_IN_FLIGHT;

        if (start) next_address <= address;
        else if (announce) next_address <= next_address + 1'b1;

        if (announce) beats_left <= burst_length;
        else if (send) beats_left <= beats_left - 1'b1;

        if (reset) sending <= 1'b0;
        else if (announce) sending <= 1'b1;
        else if (send && beats_left == 0) sending <= 1'b0;

        acknowledged <= m_axi_bvalid && !reset;
        response     <= m_axi_bresp;
        bus_error    <= acknowledged && response != 2'b00;

        if (reset) in_flight <= 3'd0;
        else if (announce != acknowledged) in_flight <= in_flight + {{2{acknowledged}}, 1'b1};

        flush     <= reset || (abort && !announce && !sending);
        wipe_fifo <= wipe && !announce && !sending;
    end

    // verilator lint_off PINCONNECTEMPTY
    lut_fifo #(.WIDTH(64), .DEPTH_BITS(5)) fifo (
        .clk(clk), .reset(flush), .wipe(wipe_fifo),
        .push(take && !buffer_full), .in_data(in_data),
        .out_valid(word_valid), .out_ready(sending && beat_ready), .out_data(word), .level()
    );
    // verilator lint_on PINCONNECTEMPTY

    assign m_axi_awaddr[6:0] = 7'd0;

    half_buffer #(.WIDTH(29)) aw (
        .clk(clk), .reset(reset),
        .in_valid(announce), .in_ready(address_ready), .in_data({next_address, burst_length}),
        .out_valid(m_axi_awvalid), .out_ready(m_axi_awready),
        .out_data({m_axi_awaddr[31:7], m_axi_awlen})
    );

    half_buffer #(.WIDTH(65)) w (
        .clk(clk), .reset(reset),
        .in_valid(sending && word_valid), .in_ready(beat_ready), .in_data({beats_left == 0, word}),
        .out_valid(m_axi_wvalid), .out_ready(m_axi_wready), .out_data({m_axi_wlast, m_axi_wdata})
    );
endmodule

`default_nettype wire
