// The Pynq-Z2's whole fabric for the open flow: the PS7, one clock, and one design on GP0 and HP0.
// The design answers everywhere in GP0's range, so that no stray access can go unanswered.
//
// DESIGN_MODULE   the design's module
// DESIGN_M        its number of units
// DESIGN_HAS_DMA  defined if it has a memory port
`default_nettype none

module pynq_z2_top;
    localparam [1:0] OKAY = 2'b00;

    wire [3:0] fabric_clocks;
    wire       clk, resetn;

    BUFG clock_buffer (.I(fabric_clocks[0]), .O(clk));

    power_on_reset power_on (.clk(clk), .resetn(resetn));

    wire        gp_awvalid, gp_awready, gp_wvalid, gp_wready, gp_bvalid, gp_bready;
    wire        gp_arvalid, gp_arready, gp_rvalid, gp_rready, gp_rlast;
    wire [11:0] gp_awid, gp_bid, gp_arid, gp_rid;
    wire [31:0] gp_awaddr, gp_wdata, gp_araddr, gp_rdata;
    wire [3:0]  gp_awlen, gp_wstrb, gp_arlen;
    wire [1:0]  gp_awsize, gp_awburst, gp_arsize, gp_arburst;

`ifdef DESIGN_HAS_DMA
    wire        hp_arvalid, hp_arready, hp_rvalid, hp_rready, hp_rlast;
    wire        hp_awvalid, hp_awready, hp_wvalid, hp_wready, hp_wlast, hp_bvalid, hp_bready;
    wire [31:0] hp_araddr, hp_awaddr;
    wire [63:0] hp_rdata, hp_wdata;
    wire [7:0]  hp_wstrb;
    wire [3:0]  hp_arlen, hp_arcache, hp_awlen, hp_awcache;
    wire [2:0]  hp_arsize, hp_arprot, hp_awsize, hp_awprot;
    wire [1:0]  hp_arburst, hp_rresp, hp_awburst, hp_bresp;
`endif

    (* keep *)
    PS7 processor (
        .MAXIGP0ACLK(clk), .MAXIGP0AWVALID(gp_awvalid), .MAXIGP0AWREADY(gp_awready),
        .MAXIGP0AWID(gp_awid), .MAXIGP0AWADDR(gp_awaddr), .MAXIGP0AWLEN(gp_awlen),
        .MAXIGP0AWSIZE(gp_awsize), .MAXIGP0AWBURST(gp_awburst), .MAXIGP0WVALID(gp_wvalid),
        .MAXIGP0WREADY(gp_wready), .MAXIGP0WDATA(gp_wdata), .MAXIGP0WSTRB(gp_wstrb),
        .MAXIGP0BVALID(gp_bvalid), .MAXIGP0BREADY(gp_bready), .MAXIGP0BID(gp_bid),
        .MAXIGP0ARVALID(gp_arvalid), .MAXIGP0ARREADY(gp_arready), .MAXIGP0ARID(gp_arid),
        .MAXIGP0ARADDR(gp_araddr), .MAXIGP0ARLEN(gp_arlen), .MAXIGP0ARSIZE(gp_arsize),
        .MAXIGP0ARBURST(gp_arburst), .MAXIGP0RVALID(gp_rvalid), .MAXIGP0RREADY(gp_rready),
        .MAXIGP0RID(gp_rid), .MAXIGP0RDATA(gp_rdata), .MAXIGP0RLAST(gp_rlast), .MAXIGP0BRESP(OKAY),
        .MAXIGP0RRESP(OKAY),
`ifdef DESIGN_HAS_DMA
        .SAXIHP0ACLK(clk), .SAXIHP0ARVALID(hp_arvalid), .SAXIHP0ARREADY(hp_arready),
        .SAXIHP0ARADDR(hp_araddr), .SAXIHP0ARLEN(hp_arlen), .SAXIHP0ARSIZE(hp_arsize[1:0]),
        .SAXIHP0ARBURST(hp_arburst), .SAXIHP0ARCACHE(hp_arcache), .SAXIHP0ARPROT(hp_arprot),
        .SAXIHP0RVALID(hp_rvalid), .SAXIHP0RREADY(hp_rready), .SAXIHP0RDATA(hp_rdata),
        .SAXIHP0RRESP(hp_rresp), .SAXIHP0RLAST(hp_rlast), .SAXIHP0AWVALID(hp_awvalid),
        .SAXIHP0AWREADY(hp_awready), .SAXIHP0AWADDR(hp_awaddr), .SAXIHP0AWLEN(hp_awlen),
        .SAXIHP0AWSIZE(hp_awsize[1:0]), .SAXIHP0AWBURST(hp_awburst), .SAXIHP0AWCACHE(hp_awcache),
        .SAXIHP0AWPROT(hp_awprot), .SAXIHP0WVALID(hp_wvalid), .SAXIHP0WREADY(hp_wready),
        .SAXIHP0WDATA(hp_wdata), .SAXIHP0WSTRB(hp_wstrb), .SAXIHP0WLAST(hp_wlast),
        .SAXIHP0BVALID(hp_bvalid), .SAXIHP0BREADY(hp_bready), .SAXIHP0BRESP(hp_bresp),
        .SAXIHP0ARID(6'd0), .SAXIHP0AWID(6'd0), .SAXIHP0WID(6'd0), .SAXIHP0ARLOCK(2'd0),
        .SAXIHP0AWLOCK(2'd0), .SAXIHP0ARQOS(4'd0), .SAXIHP0AWQOS(4'd0), .SAXIHP0RDISSUECAP1EN(1'b0),
        .SAXIHP0WRISSUECAP1EN(1'b0),
`endif
        // Vivado ties unused inputs low, but for the UARTs' receive lines, which idle high.
        // nextpnr grounds all that are left open, but for DDRARB.
        .EMIOUART0RX(1'b1), .EMIOUART1RX(1'b1), .DDRARB(4'd0),
        .FCLKCLK(fabric_clocks)
    );

    wire        lite_awvalid, lite_awready, lite_wvalid, lite_wready, lite_bvalid, lite_bready;
    wire        lite_arvalid, lite_arready, lite_rvalid, lite_rready;
    wire [15:0] lite_awaddr, lite_araddr;
    wire [31:0] lite_wdata, lite_rdata;
    wire [3:0]  lite_wstrb;
    wire [1:0]  lite_bresp, lite_rresp;

    axi3_to_lite bridge (
        .s_axi_awvalid(gp_awvalid), .s_axi_awready(gp_awready), .s_axi_awid(gp_awid),
        .s_axi_awaddr(gp_awaddr[15:0]), .s_axi_awlen(gp_awlen), .s_axi_awsize(gp_awsize),
        .s_axi_awburst(gp_awburst), .s_axi_wvalid(gp_wvalid), .s_axi_wready(gp_wready),
        .s_axi_wdata(gp_wdata), .s_axi_wstrb(gp_wstrb), .s_axi_bvalid(gp_bvalid),
        .s_axi_bready(gp_bready), .s_axi_bid(gp_bid), .s_axi_arvalid(gp_arvalid),
        .s_axi_arready(gp_arready), .s_axi_arid(gp_arid), .s_axi_araddr(gp_araddr[15:0]),
        .s_axi_arlen(gp_arlen), .s_axi_arsize(gp_arsize), .s_axi_arburst(gp_arburst),
        .s_axi_rvalid(gp_rvalid), .s_axi_rready(gp_rready), .s_axi_rid(gp_rid),
        .s_axi_rdata(gp_rdata), .s_axi_rlast(gp_rlast),
        .m_axi_awvalid(lite_awvalid), .m_axi_awready(lite_awready), .m_axi_awaddr(lite_awaddr),
        .m_axi_wvalid(lite_wvalid), .m_axi_wready(lite_wready), .m_axi_wdata(lite_wdata),
        .m_axi_wstrb(lite_wstrb), .m_axi_bvalid(lite_bvalid), .m_axi_bready(lite_bready),
        .m_axi_arvalid(lite_arvalid), .m_axi_arready(lite_arready), .m_axi_araddr(lite_araddr),
        .m_axi_rvalid(lite_rvalid), .m_axi_rready(lite_rready), .m_axi_rdata(lite_rdata),
        .clk(clk), .reset(!resetn)
    );

    `DESIGN_MODULE #(.M(`DESIGN_M)) accelerator (
        .s_axi_awvalid(lite_awvalid), .s_axi_awready(lite_awready), .s_axi_awaddr(lite_awaddr),
        .s_axi_wvalid(lite_wvalid), .s_axi_wready(lite_wready), .s_axi_wdata(lite_wdata),
        .s_axi_wstrb(lite_wstrb), .s_axi_bvalid(lite_bvalid), .s_axi_bready(lite_bready),
        .s_axi_arvalid(lite_arvalid), .s_axi_arready(lite_arready), .s_axi_araddr(lite_araddr),
        .s_axi_rvalid(lite_rvalid), .s_axi_rready(lite_rready), .s_axi_rdata(lite_rdata),
        .s_axi_bresp(lite_bresp), .s_axi_rresp(lite_rresp),
`ifdef DESIGN_HAS_DMA
        .m_axi_arvalid(hp_arvalid), .m_axi_arready(hp_arready), .m_axi_araddr(hp_araddr),
        .m_axi_arlen(hp_arlen), .m_axi_arsize(hp_arsize), .m_axi_arburst(hp_arburst),
        .m_axi_arcache(hp_arcache), .m_axi_arprot(hp_arprot), .m_axi_rvalid(hp_rvalid),
        .m_axi_rready(hp_rready), .m_axi_rdata(hp_rdata), .m_axi_rresp(hp_rresp),
        .m_axi_rlast(hp_rlast), .m_axi_awvalid(hp_awvalid), .m_axi_awready(hp_awready),
        .m_axi_awaddr(hp_awaddr), .m_axi_awlen(hp_awlen), .m_axi_awsize(hp_awsize),
        .m_axi_awburst(hp_awburst), .m_axi_awcache(hp_awcache), .m_axi_awprot(hp_awprot),
        .m_axi_wvalid(hp_wvalid), .m_axi_wready(hp_wready), .m_axi_wdata(hp_wdata),
        .m_axi_wstrb(hp_wstrb), .m_axi_wlast(hp_wlast), .m_axi_bvalid(hp_bvalid),
        .m_axi_bready(hp_bready), .m_axi_bresp(hp_bresp),
`endif
        .aclk(clk), .aresetn(resetn)
    );

    wire unused = &{fabric_clocks[3:1], gp_awaddr[31:16], gp_araddr[31:16], lite_bresp, lite_rresp};
`ifdef DESIGN_HAS_DMA
    wire unused_size = &{hp_arsize[2], hp_awsize[2]};
`endif
endmodule

`default_nettype wire
