// Stands in for the Zynq-7000's processor: FCLK0, GP0 and HP0, with the widths that UG585 gives
// them. cocotb drives `fabric_clock`, and the gp_ and hp_ signals, which have AXI4's widths.
// Like the real one under pynq, it gives the fabric no reset.
`default_nettype none

module PS7 (
    output wire        MAXIGP0AWVALID, MAXIGP0WVALID, MAXIGP0BREADY, MAXIGP0ARVALID, MAXIGP0RREADY,
    output wire [1:0]  MAXIGP0AWSIZE, MAXIGP0AWBURST, MAXIGP0ARSIZE, MAXIGP0ARBURST,
    output wire [3:0]  MAXIGP0AWLEN, MAXIGP0WSTRB, MAXIGP0ARLEN,
    output wire [11:0] MAXIGP0AWID, MAXIGP0ARID,
    output wire [31:0] MAXIGP0AWADDR, MAXIGP0WDATA, MAXIGP0ARADDR,
    input  wire        MAXIGP0AWREADY, MAXIGP0WREADY, MAXIGP0BVALID, MAXIGP0ARREADY, MAXIGP0RVALID,
                       MAXIGP0RLAST,
    input  wire [1:0]  MAXIGP0BRESP, MAXIGP0RRESP,
    input  wire [11:0] MAXIGP0BID, MAXIGP0RID,
    input  wire [31:0] MAXIGP0RDATA,

    output wire        SAXIHP0AWREADY, SAXIHP0WREADY, SAXIHP0BVALID, SAXIHP0ARREADY, SAXIHP0RVALID,
                       SAXIHP0RLAST,
    output wire [1:0]  SAXIHP0BRESP, SAXIHP0RRESP,
    output wire [63:0] SAXIHP0RDATA,
    input  wire        SAXIHP0AWVALID, SAXIHP0ARVALID, SAXIHP0WVALID, SAXIHP0WLAST, SAXIHP0BREADY,
                       SAXIHP0RREADY, SAXIHP0RDISSUECAP1EN, SAXIHP0WRISSUECAP1EN,
    input  wire [1:0]  SAXIHP0AWSIZE, SAXIHP0AWBURST, SAXIHP0AWLOCK, SAXIHP0ARSIZE, SAXIHP0ARBURST,
                       SAXIHP0ARLOCK,
    input  wire [2:0]  SAXIHP0AWPROT, SAXIHP0ARPROT,
    input  wire [3:0]  SAXIHP0AWLEN, SAXIHP0AWCACHE, SAXIHP0AWQOS, SAXIHP0ARLEN, SAXIHP0ARCACHE,
                       SAXIHP0ARQOS,
    input  wire [5:0]  SAXIHP0AWID, SAXIHP0ARID, SAXIHP0WID,
    input  wire [7:0]  SAXIHP0WSTRB,
    input  wire [31:0] SAXIHP0AWADDR, SAXIHP0ARADDR,
    input  wire [63:0] SAXIHP0WDATA,

    input  wire        MAXIGP0ACLK, SAXIHP0ACLK, EMIOUART0RX, EMIOUART1RX,
    input  wire [3:0]  DDRARB,
    output wire [3:0]  FCLKCLK
);
    reg fabric_clock = 1'b0;

    assign FCLKCLK = {3'd0, fabric_clock};

    // ---- GP0

    reg        gp_awvalid = 0, gp_wvalid = 0, gp_wlast = 0, gp_bready = 0;
    reg        gp_arvalid = 0, gp_rready = 0;
    reg [1:0]  gp_awburst = 0, gp_arburst = 0;
    reg [2:0]  gp_awsize = 0, gp_arsize = 0;
    reg [3:0]  gp_wstrb = 0;
    reg [7:0]  gp_awlen = 0, gp_arlen = 0;
    reg [11:0] gp_awid = 0, gp_arid = 0;
    reg [31:0] gp_awaddr = 0, gp_wdata = 0, gp_araddr = 0;

    assign MAXIGP0AWVALID = gp_awvalid;
    assign MAXIGP0AWID    = gp_awid;
    assign MAXIGP0AWADDR  = gp_awaddr;
    assign MAXIGP0AWLEN   = gp_awlen[3:0];
    assign MAXIGP0AWSIZE  = gp_awsize[1:0];
    assign MAXIGP0AWBURST = gp_awburst;
    assign MAXIGP0WVALID  = gp_wvalid;
    assign MAXIGP0WDATA   = gp_wdata;
    assign MAXIGP0WSTRB   = gp_wstrb;
    assign MAXIGP0BREADY  = gp_bready;
    assign MAXIGP0ARVALID = gp_arvalid;
    assign MAXIGP0ARID    = gp_arid;
    assign MAXIGP0ARADDR  = gp_araddr;
    assign MAXIGP0ARLEN   = gp_arlen[3:0];
    assign MAXIGP0ARSIZE  = gp_arsize[1:0];
    assign MAXIGP0ARBURST = gp_arburst;
    assign MAXIGP0RREADY  = gp_rready;

    wire        gp_awready = MAXIGP0AWREADY;
    wire        gp_wready  = MAXIGP0WREADY;
    wire        gp_bvalid  = MAXIGP0BVALID;
    wire [11:0] gp_bid     = MAXIGP0BID;
    wire [1:0]  gp_bresp   = MAXIGP0BRESP;
    wire        gp_arready = MAXIGP0ARREADY;
    wire        gp_rvalid  = MAXIGP0RVALID;
    wire [11:0] gp_rid     = MAXIGP0RID;
    wire [31:0] gp_rdata   = MAXIGP0RDATA;
    wire [1:0]  gp_rresp   = MAXIGP0RRESP;
    wire        gp_rlast   = MAXIGP0RLAST;

    // ---- HP0

    reg        hp_awready = 0, hp_wready = 0, hp_bvalid = 0, hp_arready = 0, hp_rvalid = 0, hp_rlast
               = 0;
    reg [1:0]  hp_bresp = 0, hp_rresp = 0;
    reg [5:0]  hp_bid = 0, hp_rid = 0;
    reg [63:0] hp_rdata = 0;

    assign SAXIHP0AWREADY = hp_awready;
    assign SAXIHP0WREADY  = hp_wready;
    assign SAXIHP0BVALID  = hp_bvalid;
    assign SAXIHP0BRESP   = hp_bresp;
    assign SAXIHP0ARREADY = hp_arready;
    assign SAXIHP0RVALID  = hp_rvalid;
    assign SAXIHP0RDATA   = hp_rdata;
    assign SAXIHP0RRESP   = hp_rresp;
    assign SAXIHP0RLAST   = hp_rlast;

    wire        hp_awvalid = SAXIHP0AWVALID;
    wire [5:0]  hp_awid    = SAXIHP0AWID;
    wire [31:0] hp_awaddr  = SAXIHP0AWADDR;
    wire [7:0]  hp_awlen   = SAXIHP0AWLEN;
    wire [2:0]  hp_awsize  = SAXIHP0AWSIZE;
    wire [1:0]  hp_awburst = SAXIHP0AWBURST;
    wire [3:0]  hp_awcache = SAXIHP0AWCACHE;
    wire [2:0]  hp_awprot  = SAXIHP0AWPROT;
    wire        hp_arvalid = SAXIHP0ARVALID;
    wire [5:0]  hp_arid    = SAXIHP0ARID;
    wire [31:0] hp_araddr  = SAXIHP0ARADDR;
    wire [7:0]  hp_arlen   = SAXIHP0ARLEN;
    wire [2:0]  hp_arsize  = SAXIHP0ARSIZE;
    wire [1:0]  hp_arburst = SAXIHP0ARBURST;
    wire [3:0]  hp_arcache = SAXIHP0ARCACHE;
    wire [2:0]  hp_arprot  = SAXIHP0ARPROT;
    wire        hp_wvalid  = SAXIHP0WVALID;
    wire [63:0] hp_wdata   = SAXIHP0WDATA;
    wire [7:0]  hp_wstrb   = SAXIHP0WSTRB;
    wire        hp_wlast   = SAXIHP0WLAST;
    wire        hp_bready  = SAXIHP0BREADY;
    wire        hp_rready  = SAXIHP0RREADY;
endmodule

`default_nettype wire
