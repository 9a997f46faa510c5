// All that stands between an engine and the processor, where there is no DMA: packets come and go
// through AXI4-Lite registers. CYCLES leaves out the time spent waiting for the next request word.
`default_nettype none

module register_shell #(
    parameter integer M           = 8,    // for the UNITS register
    parameter [7:0]   DESIGN      = 0,    // for the VERSION register
    parameter integer WIPE_CYCLES = 2048  // as in clear_sequencer
) (
    `include "register_ports.vh"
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
    input  wire        refused,  // pulse
    input  wire        begins,   // pulse: the engine takes a header
    input  wire        working   // it has a packet, and is not waiting for a request word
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

    wire        clearing, busy, overrun, takes_write;
    wire [31:0] window_read_data;

    assign engine_reset = clearing;

    reg [ERROR_WIDTH-1:0] faults;

    always @* begin
        faults                    = 0;
        faults[ERROR_PACKET_BIT]  = refused;
        faults[ERROR_OVERRUN_BIT] = overrun;
    end

    // verilator lint_off PINCONNECTEMPTY
    control_registers #(.M(M), .DESIGN(DESIGN), .WIPE_CYCLES(WIPE_CYCLES)) control (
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
endmodule

`default_nettype wire
