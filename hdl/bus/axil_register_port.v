// An AXI4-Lite slave in front of a register file. The file cannot stall it, so every access is
// answered within a fixed time. The answer is always OKAY: a Zynq turns any other into a fault.
// `write` is a pulse. `read_data` is taken two cycles after `read_address` settles.
`default_nettype none

module axil_register_port (
    input  wire        clk,
    input  wire        reset,

    input  wire        s_axi_awvalid,
    output wire        s_axi_awready,
    input  wire [15:0] s_axi_awaddr,
    input  wire        s_axi_wvalid,
    output wire        s_axi_wready,
    input  wire [31:0] s_axi_wdata,
    input  wire [3:0]  s_axi_wstrb,
    output reg         s_axi_bvalid,
    input  wire        s_axi_bready,
    output wire [1:0]  s_axi_bresp,
    input  wire        s_axi_arvalid,
    output wire        s_axi_arready,
    input  wire [15:0] s_axi_araddr,
    output wire        s_axi_rvalid,
    input  wire        s_axi_rready,
    output wire [31:0] s_axi_rdata,
    output wire [1:0]  s_axi_rresp,

    output reg         write,
    output reg         partial_write,  // pulse, in place of `write`, if a strobe was missing
    output wire [15:0] write_address,  // settled a cycle before `write`
    output wire [31:0] write_data,
    output wire [15:0] read_address,
    input  wire [31:0] read_data
);
    localparam [1:0] OKAY = 2'b00;

    assign s_axi_bresp = OKAY;
    assign s_axi_rresp = OKAY;

    // Registers are whole words: the address's low bits only choose bytes.
    wire unused = &{s_axi_awaddr[1:0], s_axi_araddr[1:0]};

    assign write_address[1:0] = 2'd0;
    assign read_address[1:0]  = 2'd0;

    wire have_address, have_data, whole;
    reg  written;

    half_buffer #(.WIDTH(14)) aw (
        .clk(clk), .reset(reset),
        .in_valid(s_axi_awvalid), .in_ready(s_axi_awready), .in_data(s_axi_awaddr[15:2]),
        .out_valid(have_address), .out_ready(written), .out_data(write_address[15:2])
    );

    half_buffer #(.WIDTH(33)) w (
        .clk(clk), .reset(reset),
        .in_valid(s_axi_wvalid), .in_ready(s_axi_wready), .in_data({&s_axi_wstrb, s_axi_wdata}),
        .out_valid(have_data), .out_ready(written), .out_data({whole, write_data})
    );

    wire accept = have_address && have_data && !written && !s_axi_bvalid && !reset;

    always @(posedge clk) begin
        written       <= accept;
        write         <= accept && whole;
        partial_write <= accept && !whole;
        s_axi_bvalid  <= !reset && (written || (s_axi_bvalid && !s_axi_bready));
    end

    wire      reading, room;
    reg [1:0] settled;

    wire answer = settled[1] && room;

    half_buffer #(.WIDTH(14)) ar (
        .clk(clk), .reset(reset),
        .in_valid(s_axi_arvalid), .in_ready(s_axi_arready), .in_data(s_axi_araddr[15:2]),
        .out_valid(reading), .out_ready(answer), .out_data(read_address[15:2])
    );

    always @(posedge clk) settled <= reset || answer ? 2'b00 : {settled[0], reading};

    half_buffer #(.WIDTH(32)) r (
        .clk(clk), .reset(reset),
        .in_valid(settled[1]), .in_ready(room), .in_data(read_data),
        .out_valid(s_axi_rvalid), .out_ready(s_axi_rready), .out_data(s_axi_rdata)
    );
endmodule

`default_nettype wire
