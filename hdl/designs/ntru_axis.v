// The multiplier on AXI4-Stream, for a design that has its own DMA, such as Xilinx's AXI DMA at 64
// bits. Packets need no register access: each response's trailer tells how its request fared.
// Every TLAST in gets one TLAST out, so that the DMA finishes and stays in step. A soft reset ends
// each response that is owed with a zero word; what is left of a request it cut in two is refused.
`default_nettype none

module ntru_axis #(
    parameter integer M = 8  // add/subtract units
) (
    `include "register_ports.vh"
    ,
    input  wire        s_axis_tvalid,
    output wire        s_axis_tready,
    input  wire [63:0] s_axis_tdata,
    input  wire [7:0]  s_axis_tkeep,
    input  wire        s_axis_tlast,
    output wire        m_axis_tvalid,
    input  wire        m_axis_tready,
    output wire [63:0] m_axis_tdata,
    output wire [7:0]  m_axis_tkeep,
    output wire        m_axis_tlast
);
    `include "registers.vh"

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

    wire        clearing, wipe, begins, working, refused;
    wire        response_valid, response_last, output_ready;
    wire [63:0] response_data;
    reg  [1:0]  owed;      // requests that have ended, and whose responses have not
    reg         orphaned;  // the engine has been reset since

    wire response_ready = output_ready && !orphaned;
    wire output_valid   = orphaned || response_valid;
    wire output_last    = orphaned || response_last;
    wire packet_ends    = output_valid && output_ready && output_last;
    wire request_ends   = s_axis_tvalid && s_axis_tready && s_axis_tlast;

    // The engine holds the ends of three packets at most: one in each of its registers, one inside.
    always @(posedge aclk) begin
        if (reset) owed <= 2'd0;
        else owed <= owed + {1'b0, request_ends} - {1'b0, packet_ends};

        orphaned <= !reset && (orphaned || clearing) && owed > {1'b0, packet_ends};
    end

    // verilator lint_off PINCONNECTEMPTY
    control_registers #(.M(M), .DESIGN(8'd4), .WIPE_CYCLES(4096)) control (
        .clk(aclk), .reset(reset),
        .write(write), .partial_write(partial_write),
        .write_address(write_address), .write_data(write_data),
        .read_address(read_address), .read_data(read_data),
        .design_takes_write(1'b0), .design_read_data(32'd0),
        .start(), .clearing(clearing), .wipe(wipe), .busy(owed != 0), .bus_quiet(1'b1),
        .faults({{ERROR_WIDTH - 1{1'b0}}, refused} << ERROR_PACKET_BIT),
        .restart_counters(begins), .count_cycle(working),
        .count_response_word(response_valid && response_ready)
    );
    // verilator lint_on PINCONNECTEMPTY

    multiplier_engine #(.M(M)) engine (
        .clk(aclk), .reset(clearing || orphaned), .wipe(wipe),
        .request_valid(s_axis_tvalid), .request_ready(s_axis_tready),
        .request_data(s_axis_tdata), .request_last(s_axis_tlast),
        .request_partial(!(&s_axis_tkeep)),
        .response_valid(response_valid), .response_ready(response_ready),
        .response_data(response_data), .response_last(response_last),
        .begins(begins), .working(working), .refused(refused)
    );

    // Only the bus's own reset reaches this register: TVALID may not fall before TREADY.
    half_buffer #(.WIDTH(65)) output_stage (
        .clk(aclk), .reset(reset),
        .in_valid(output_valid), .in_ready(output_ready),
        .in_data({output_last, orphaned ? 64'd0 : response_data}),
        .out_valid(m_axis_tvalid), .out_ready(m_axis_tready),
        .out_data({m_axis_tlast, m_axis_tdata})
    );

    assign m_axis_tkeep = 8'hff;
endmodule

`default_nettype wire
