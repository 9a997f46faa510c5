// Reads a buffer over AXI3 and sends it on as one packet. The buffer is 128-byte aligned, so no
// burst of 16 crosses 4 KB. A burst is requested only when the FIFO has room for it, so RREADY
// never falls. `abort` stops the requests and drops the data; hold it until `quiet`.
`default_nettype none

module dma_reader (
    input  wire        clk,
    input  wire        reset,
    input  wire        abort,
    input  wire        wipe,
    input  wire        start,
    input  wire [31:7] address,
    input  wire [19:0] words,  // at least one
    output wire        quiet,  // nothing is owed to or by the bus, and nothing more will be asked
    output reg         bus_error,

    output wire        m_axi_arvalid,
    input  wire        m_axi_arready,
    output wire [31:0] m_axi_araddr,
    output wire [3:0]  m_axi_arlen,
    input  wire        m_axi_rvalid,
    output wire        m_axi_rready,
    input  wire [63:0] m_axi_rdata,
    input  wire [1:0]  m_axi_rresp,
    input  wire        m_axi_rlast,

    output wire        out_valid,
    input  wire        out_ready,
    output wire [63:0] out_data,
    output wire        out_last
);
    localparam [6:0] FIFO_WORDS = 7'd64, BURST_WORDS = 7'd16;

    reg        requesting;
    reg [31:7] next_address;
    reg [19:0] words_left;  // less one, so the top bits count the bursts before the final one
    reg        final_burst;
    reg [6:0]  reserved;    // FIFO places that are filled or promised
    reg [2:0]  in_flight;   // bursts; four at most, whatever the receiver does
    reg        request, popped;
    wire       address_ready;

    reg        beat_valid, beat_last;
    reg [1:0]  beat_response;
    reg [63:0] beat_data;

    wire burst_done = beat_valid && beat_last;

    assign m_axi_rready = 1'b1;
    assign quiet        = !requesting && !request && in_flight == 0;

    always @(posedge clk) begin
        beat_valid    <= m_axi_rvalid && !reset;
        beat_last     <= m_axi_rlast;
        beat_response <= m_axi_rresp;
        beat_data     <= wipe ? 64'd0 : m_axi_rdata;
        bus_error     <= beat_valid && beat_response != 2'b00;

        // The address buffer is empty and only this fills it, so a request is always taken.
        request <= requesting && address_ready && !request && !abort && !reset
                && reserved <= FIFO_WORDS - BURST_WORDS && !in_flight[2];
        popped  <= out_valid && out_ready;

        if (start) begin
            next_address <= address;
            words_left   <= words - 1'b1;
        end else if (request) begin
            next_address     <= next_address + 1'b1;
            words_left[19:4] <= words_left[19:4] - 1'b1;
        end
        final_burst <= words_left[19:4] == 0;

        if (reset || abort || (request && final_burst)) requesting <= 1'b0;
        else if (start) requesting <= 1'b1;

        if (reset || abort || start) reserved <= 7'd0;
        else reserved <= reserved + (request ? BURST_WORDS : 7'd0) - {6'd0, popped};

        if (reset) in_flight <= 3'd0;
        else if (request != burst_done) in_flight <= in_flight + {{2{burst_done}}, 1'b1};
    end

    assign m_axi_araddr[6:0] = 7'd0;

    half_buffer #(.WIDTH(29)) ar (
        .clk(clk), .reset(reset),
        .in_valid(request), .in_ready(address_ready),
        .in_data({next_address, final_burst ? words_left[3:0] : 4'd15}),
        .out_valid(m_axi_arvalid), .out_ready(m_axi_arready),
        .out_data({m_axi_araddr[31:7], m_axi_arlen})
    );

    // verilator lint_off PINCONNECTEMPTY
    lut_fifo #(.WIDTH(65), .DEPTH_BITS(6)) fifo (
        .clk(clk), .reset(abort), .wipe(wipe),
        .push(beat_valid), .in_data({beat_last && !requesting && in_flight == 3'd1, beat_data}),
        .out_valid(out_valid), .out_ready(out_ready), .out_data({out_last, out_data}), .level()
    );
    // verilator lint_on PINCONNECTEMPTY
endmodule

`default_nettype wire
