// The `lite` design: the multiplier behind AXI4-Lite registers alone.
// CYCLES leaves out the time spent waiting for the processor's next word.
`default_nettype none

module ntru_lite #(
    parameter integer M = 8  // add/subtract units
) (
    input  wire        aclk,
    input  wire        aresetn,

    input  wire        s_axi_awvalid,
    output wire        s_axi_awready,
    input  wire [15:0] s_axi_awaddr,
    input  wire        s_axi_wvalid,
    output wire        s_axi_wready,
    input  wire [31:0] s_axi_wdata,
    input  wire [3:0]  s_axi_wstrb,
    output wire        s_axi_bvalid,
    input  wire        s_axi_bready,
    output wire [1:0]  s_axi_bresp,
    input  wire        s_axi_arvalid,
    output wire        s_axi_arready,
    input  wire [15:0] s_axi_araddr,
    output wire        s_axi_rvalid,
    input  wire        s_axi_rready,
    output wire [31:0] s_axi_rdata,
    output wire [1:0]  s_axi_rresp
);
    `include "ntru_registers.vh"

    wire reset = !aresetn;

    wire        write, partial_write;
    wire [15:0] write_address, read_address;
    wire [31:0] write_data, read_data;

    axil_register_port port (
        .clk(aclk), .reset(reset),
        .s_axi_awvalid(s_axi_awvalid), .s_axi_awready(s_axi_awready),
        .s_axi_awaddr(s_axi_awaddr), .s_axi_wvalid(s_axi_wvalid), .s_axi_wready(s_axi_wready),
        .s_axi_wdata(s_axi_wdata), .s_axi_wstrb(s_axi_wstrb), .s_axi_bvalid(s_axi_bvalid),
        .s_axi_bready(s_axi_bready), .s_axi_bresp(s_axi_bresp), .s_axi_arvalid(s_axi_arvalid),
        .s_axi_arready(s_axi_arready), .s_axi_araddr(s_axi_araddr), .s_axi_rvalid(s_axi_rvalid),
        .s_axi_rready(s_axi_rready), .s_axi_rdata(s_axi_rdata), .s_axi_rresp(s_axi_rresp),
        .write(write), .partial_write(partial_write),
        .write_address(write_address), .write_data(write_data),
        .read_address(read_address), .read_data(read_data)
    );

    wire        clearing, wipe, busy, begins, working, refused, overrun, takes_write;
    wire [31:0] window_read_data;
    wire        request_valid, request_ready, request_last;
    wire        response_valid, response_ready, response_last;
    wire [63:0] request_data, response_data;

    reg [ERROR_WIDTH-1:0] faults;

    always @* begin
        faults                    = 0;
        faults[ERROR_PACKET_BIT]  = refused;
        faults[ERROR_OVERRUN_BIT] = overrun;
    end

    // verilator lint_off PINCONNECTEMPTY
    control_registers #(.M(M), .DESIGN(DESIGN_LITE)) control (
        .clk(aclk), .reset(reset),
        .write(write), .partial_write(partial_write),
        .write_address(write_address), .write_data(write_data),
        .read_address(read_address), .read_data(read_data),
        .design_takes_write(takes_write), .design_read_data(window_read_data),
        .start(), .clearing(clearing), .wipe(wipe), .busy(busy), .bus_quiet(1'b1),
        .faults(faults), .restart_counters(begins), .count_cycle(working),
        .count_response_word(response_valid && response_ready)
    );
    // verilator lint_on PINCONNECTEMPTY

    packet_window window (
        .clk(aclk), .reset(clearing), .wipe(wipe),
        .write(write), .write_address(write_address), .write_data(write_data),
        .takes_write(takes_write), .read_address(read_address), .read_data(window_read_data),
        .request_valid(request_valid), .request_ready(request_ready),
        .request_data(request_data), .request_last(request_last),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last),
        .busy(busy), .overrun(overrun)
    );

    multiplier_engine #(.M(M)) engine (
        .clk(aclk), .reset(clearing), .wipe(wipe),
        .request_valid(request_valid), .request_ready(request_ready),
        .request_data(request_data), .request_last(request_last),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last),
        .request_partial(1'b0), .begins(begins), .working(working), .refused(refused)
    );
endmodule

`default_nettype wire
