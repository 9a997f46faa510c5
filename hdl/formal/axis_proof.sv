// The AXI4-Stream output of ntru_axis keeps the handshake rule through any register access, soft
// reset included. The runner cuts the engine out, so that it may do anything.
`default_nettype none

module axis_proof (
    input wire        clk, later_reset,
    input wire        s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input wire [15:0] s_axi_awaddr, s_axi_araddr,
    input wire [31:0] s_axi_wdata,
    input wire [3:0]  s_axi_wstrb,
    input wire        s_axis_tvalid, s_axis_tlast, m_axis_tready,
    input wire [63:0] s_axis_tdata,
    input wire [7:0]  s_axis_tkeep
);
    wire        reset, m_axis_tvalid, m_axis_tlast, fires;
    wire [63:0] m_axis_tdata;
    wire [7:0]  m_axis_tkeep;

    first_reset start (.*);

    ntru_axis dut (
        .aclk(clk), .aresetn(!reset), .s_axi_awready(), .s_axi_wready(), .s_axi_bvalid(),
        .s_axi_bresp(), .s_axi_arready(), .s_axi_rvalid(), .s_axi_rdata(), .s_axi_rresp(),
        .s_axis_tready(), .*
    );

    handshake_rule #(73) out (
        clk, reset, m_axis_tvalid, m_axis_tready,
        {m_axis_tlast, m_axis_tkeep, m_axis_tdata}, fires, );

    always @(posedge clk) if (!reset) begin
        cover (fires && !m_axis_tlast);
        cover (m_axis_tvalid && !m_axis_tready && dut.orphaned && dut.wipe);
    end
endmodule

`default_nettype wire
