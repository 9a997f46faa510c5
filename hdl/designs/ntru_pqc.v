// NTRUEncrypt behind the four buses of the PQC Hardware API, for a design with no processor.
// docs/pqc-api.md gives the words. The attributes show each bus to Vivado as an AXI4-Stream.
`default_nettype none

module ntru_pqc #(
    parameter integer M = 128  // add/subtract units
) (
    input  wire        aclk,
    input  wire        aresetn,  // its end starts a wipe

    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 PDI TDATA" *)
    input  wire [63:0] pdi_data,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 PDI TVALID" *)
    input  wire        pdi_valid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 PDI TREADY" *)
    output wire        pdi_ready,

    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 SDI TDATA" *)
    input  wire [15:0] sdi_data,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 SDI TVALID" *)
    input  wire        sdi_valid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 SDI TREADY" *)
    output wire        sdi_ready,

    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 RDI TDATA" *)
    input  wire [31:0] rdi_data,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 RDI TVALID" *)
    input  wire        rdi_valid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 RDI TREADY" *)
    output wire        rdi_ready,

    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 DO TDATA" *)
    output wire [63:0] do_data,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 DO TVALID" *)
    output wire        do_valid,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 DO TREADY" *)
    input  wire        do_ready,
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 DO TLAST" *)
    output wire        do_last
);
    pqc_engine #(.M(M)) engine (
        .clk(aclk), .reset(!aresetn),
        .pdi_data(pdi_data), .pdi_valid(pdi_valid), .pdi_ready(pdi_ready),
        .sdi_data(sdi_data), .sdi_valid(sdi_valid), .sdi_ready(sdi_ready),
        .rdi_data(rdi_data), .rdi_valid(rdi_valid), .rdi_ready(rdi_ready),
        .do_data(do_data), .do_valid(do_valid), .do_ready(do_ready), .do_last(do_last)
    );
endmodule

`default_nettype wire
