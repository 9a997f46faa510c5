// Bridges the Zynq's 32-bit AXI3 master port to an AXI4-Lite slave that always answers OKAY. It
// splits bursts and echoes IDs, and has one read and one write under way at most.
// Every signal of the AXI3 side begins or ends at a register.
`default_nettype none

module axi3_to_lite (
    input  wire        clk,
    input  wire        reset,

    input  wire        s_axi_awvalid,
    output wire        s_axi_awready,
    input  wire [11:0] s_axi_awid,
    input  wire [15:0] s_axi_awaddr,
    input  wire [3:0]  s_axi_awlen,
    input  wire [1:0]  s_axi_awsize,
    input  wire [1:0]  s_axi_awburst,
    input  wire        s_axi_wvalid,
    output wire        s_axi_wready,
    input  wire [31:0] s_axi_wdata,
    input  wire [3:0]  s_axi_wstrb,
    output wire        s_axi_bvalid,
    input  wire        s_axi_bready,
    output wire [11:0] s_axi_bid,
    input  wire        s_axi_arvalid,
    output wire        s_axi_arready,
    input  wire [11:0] s_axi_arid,
    input  wire [15:0] s_axi_araddr,
    input  wire [3:0]  s_axi_arlen,
    input  wire [1:0]  s_axi_arsize,
    input  wire [1:0]  s_axi_arburst,
    output wire        s_axi_rvalid,
    input  wire        s_axi_rready,
    output wire [11:0] s_axi_rid,
    output wire [31:0] s_axi_rdata,
    output wire        s_axi_rlast,

    output wire        m_axi_awvalid,
    input  wire        m_axi_awready,
    output wire [15:0] m_axi_awaddr,
    output wire        m_axi_wvalid,
    input  wire        m_axi_wready,
    output wire [31:0] m_axi_wdata,
    output wire [3:0]  m_axi_wstrb,
    input  wire        m_axi_bvalid,
    output wire        m_axi_bready,
    output wire        m_axi_arvalid,
    input  wire        m_axi_arready,
    output wire [15:0] m_axi_araddr,
    input  wire        m_axi_rvalid,
    output wire        m_axi_rready,
    input  wire [31:0] m_axi_rdata
);
    wire        writing, write_last, reading, read_last;
    wire [11:0] write_id, read_id;
    reg         write_sent, read_sent;  // this beat's address

    wire write_done = m_axi_bvalid && m_axi_bready;
    wire read_done  = m_axi_rvalid && m_axi_rready;

    assign m_axi_awvalid = writing && !write_sent;
    assign m_axi_arvalid = reading && !read_sent;

    always @(posedge clk) begin
        write_sent <= writing && !write_done && (write_sent || m_axi_awready);
        read_sent  <= reading && !read_done && (read_sent || m_axi_arready);
    end

    axi3_burst aw (
        .clk(clk), .reset(reset),
        .a_valid(s_axi_awvalid), .a_ready(s_axi_awready), .a_id(s_axi_awid),
        .a_address(s_axi_awaddr), .a_length(s_axi_awlen),
        .a_size(s_axi_awsize), .a_burst(s_axi_awburst),
        .active(writing), .id(write_id), .address(m_axi_awaddr),
        .last(write_last), .advance(write_done)
    );

    half_buffer #(.WIDTH(36)) w (
        .clk(clk), .reset(reset),
        .in_valid(s_axi_wvalid), .in_ready(s_axi_wready), .in_data({s_axi_wstrb, s_axi_wdata}),
        .out_valid(m_axi_wvalid), .out_ready(m_axi_wready), .out_data({m_axi_wstrb, m_axi_wdata})
    );

    half_buffer #(.WIDTH(12)) b (
        .clk(clk), .reset(reset),
        .in_valid(m_axi_bvalid && write_last), .in_ready(m_axi_bready), .in_data(write_id),
        .out_valid(s_axi_bvalid), .out_ready(s_axi_bready), .out_data(s_axi_bid)
    );

    axi3_burst ar (
        .clk(clk), .reset(reset),
        .a_valid(s_axi_arvalid), .a_ready(s_axi_arready), .a_id(s_axi_arid),
        .a_address(s_axi_araddr), .a_length(s_axi_arlen),
        .a_size(s_axi_arsize), .a_burst(s_axi_arburst),
        .active(reading), .id(read_id), .address(m_axi_araddr),
        .last(read_last), .advance(read_done)
    );

    half_buffer #(.WIDTH(45)) r (
        .clk(clk), .reset(reset),
        .in_valid(m_axi_rvalid), .in_ready(m_axi_rready),
        .in_data({read_id, read_last, m_axi_rdata}),
        .out_valid(s_axi_rvalid), .out_ready(s_axi_rready),
        .out_data({s_axi_rid, s_axi_rlast, s_axi_rdata})
    );
endmodule

`default_nettype wire
