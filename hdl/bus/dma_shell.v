// All that stands between an engine and the processor: registers on AXI4-Lite, and a DMA engine on
// a 64-bit AXI3 port. One transfer reads one request packet and writes one response packet.
// CYCLES runs from the start until memory has acknowledged the response's last word.
`default_nettype none

module dma_shell #(
    parameter integer M           = 8,    // for the UNITS register
    parameter [7:0]   DESIGN      = 0,    // for the VERSION register
    parameter integer WIPE_CYCLES = 128   // as in clear_sequencer
) (
    `include "dma_ports.vh"
    ,
    output wire        engine_reset,
    output wire        wipe,
    output wire        request_valid,
    input  wire        request_ready,
    output wire [63:0] request_data,
    output wire        request_last,
    input  wire        response_valid,
    output wire        response_ready,
    input  wire [63:0] response_data,
    input  wire        response_last,
    input  wire        refused  // pulse
);
    `include "registers.vh"

    localparam [2:0] EIGHT_BYTES = 3'd3, UNPRIVILEGED_DATA = 3'b000;
    localparam [1:0] INCREMENTING = 2'b01;
    localparam [3:0] NORMAL_UNCACHED = 4'b0011;

    assign {m_axi_arsize, m_axi_awsize}   = {2{EIGHT_BYTES}};
    assign {m_axi_arburst, m_axi_awburst} = {2{INCREMENTING}};
    assign {m_axi_arcache, m_axi_awcache} = {2{NORMAL_UNCACHED}};
    assign {m_axi_arprot, m_axi_awprot}   = {2{UNPRIVILEGED_DATA}};
    assign m_axi_wstrb                    = 8'hff;

    wire reset = !aresetn;

    wire        write, partial_write;
    wire [15:0] write_address, read_address;
    wire [31:0] write_data, read_data;

    axil_register_port port (
        .clk(aclk), .reset(reset),
        `include "register_connections.vh"
        .write(write), .partial_write(partial_write),
        .write_address(write_address), .write_data(write_data),
        .read_address(read_address), .read_data(read_data)
    );

    wire                   start, launch, clearing, reader_quiet, writer_quiet;
    wire                   takes_write;
    wire [31:0]            buffer_read_data;
    wire [ERROR_WIDTH-1:0] faults;
    reg                    bus_quiet, busy;

    assign faults[ERROR_PACKET_BIT]  = refused;
    assign faults[ERROR_ACCESS_BIT]  = 1'b0;
    assign faults[ERROR_OVERRUN_BIT] = 1'b0;

    // Busy falls a cycle after the bus is quiet, by when a last bus error has reached ERROR.
    always @(posedge aclk) begin
        bus_quiet <= reset || (reader_quiet && writer_quiet && !launch);
        busy      <= !reset && (start || launch || !bus_quiet);
    end

    control_registers #(.M(M), .DESIGN(DESIGN), .WIPE_CYCLES(WIPE_CYCLES)) control (
        .clk(aclk), .reset(reset),
        .write(write), .partial_write(partial_write),
        .write_address(write_address), .write_data(write_data),
        .read_address(read_address), .read_data(read_data),
        .design_takes_write(takes_write), .design_read_data(buffer_read_data),
        .start(start), .clearing(clearing), .wipe(wipe), .busy(busy), .bus_quiet(bus_quiet),
        .faults(faults), .restart_counters(start), .count_cycle(busy),
        .count_response_word(response_valid && response_ready)
    );

    fanout_register to_engine (.clk(aclk), .d(clearing), .q(engine_reset));

    wire [31:7] source, target;
    wire [19:0] source_words, target_words;

    dma_registers buffers (
        .clk(aclk), .reset(reset),
        .write(write), .write_address(write_address), .write_data(write_data),
        .takes_write(takes_write), .read_address(read_address), .read_data(buffer_read_data),
        .busy(busy), .start(start), .launch(launch), .bad_setup(faults[ERROR_SETUP_BIT]),
        .source(source), .source_words(source_words), .target(target), .target_words(target_words)
    );

    dma_reader reader (
        .clk(aclk), .reset(reset), .abort(clearing), .wipe(wipe),
        .start(launch), .address(source), .words(source_words),
        .quiet(reader_quiet), .bus_error(faults[ERROR_READ_BIT]),
        .m_axi_arvalid(m_axi_arvalid), .m_axi_arready(m_axi_arready),
        .m_axi_araddr(m_axi_araddr), .m_axi_arlen(m_axi_arlen), .m_axi_rvalid(m_axi_rvalid),
        .m_axi_rready(m_axi_rready), .m_axi_rdata(m_axi_rdata), .m_axi_rresp(m_axi_rresp),
        .m_axi_rlast(m_axi_rlast),
        .out_valid(request_valid), .out_ready(request_ready),
        .out_data(request_data), .out_last(request_last)
    );

    dma_writer writer (
        .clk(aclk), .reset(reset), .abort(clearing), .wipe(wipe),
        .start(launch), .address(target), .capacity(target_words),
        .quiet(writer_quiet), .bus_error(faults[ERROR_WRITE_BIT]),
        .overflow(faults[ERROR_OVERFLOW_BIT]),
        .in_valid(response_valid), .in_ready(response_ready),
        .in_data(response_data), .in_last(response_last),
        .m_axi_awvalid(m_axi_awvalid), .m_axi_awready(m_axi_awready),
        .m_axi_awaddr(m_axi_awaddr), .m_axi_awlen(m_axi_awlen), .m_axi_wvalid(m_axi_wvalid),
        .m_axi_wready(m_axi_wready), .m_axi_wdata(m_axi_wdata), .m_axi_wlast(m_axi_wlast),
        .m_axi_bvalid(m_axi_bvalid), .m_axi_bready(m_axi_bready), .m_axi_bresp(m_axi_bresp)
    );
endmodule

`default_nettype wire
