// The registers that every design has: identity, control, status, errors and the cycle counter.
// A design's own registers share the port: it claims their writes and supplies their read data.
`default_nettype none

module control_registers #(
    parameter integer M           = 8,    // for the UNITS register
    parameter [7:0]   DESIGN      = 0,    // for the VERSION register
    parameter integer WIPE_CYCLES = 128   // as in clear_sequencer
) (
    input  wire        clk,
    input  wire        reset,

    input  wire        write,
    input  wire        partial_write,
    input  wire [15:0] write_address,
    input  wire [31:0] write_data,
    input  wire [15:0] read_address,
    output reg  [31:0] read_data,
    input  wire        design_takes_write,  // with `write`
    input  wire [31:0] design_read_data,    // a cycle after the address; zero for other addresses

    output reg         start,               // pulse; never while busy or clearing
    output wire        clearing,
    output wire        wipe,
    input  wire        busy,
    input  wire        bus_quiet,
    input  wire [6:0]  faults,              // pulses, placed as in ERROR
    input  wire        restart_counters,
    input  wire        count_cycle,
    input  wire        count_response_word
);
    `include "registers.vh"

    reg at_control, at_owner;
    reg reset_request, wipe_request, bad_access;

    wire command     = write && at_control;
    wire wants_start = command && write_data[CONTROL_START_BIT];
    wire may_start   = !busy && !clearing
                    && !write_data[CONTROL_RESET_BIT] && !write_data[CONTROL_WIPE_BIT];

    reg [31:0]            owner;
    reg [ERROR_WIDTH-1:0] errors;
    reg [31:0]            cycles;
    reg [19:0]            response_words;
    reg                   restart, tick, word_tick;

    always @(posedge clk) begin
        at_control <= write_address == REG_CONTROL;
        at_owner   <= write_address == REG_OWNER;

        reset_request <= command && write_data[CONTROL_RESET_BIT];
        wipe_request  <= command && write_data[CONTROL_WIPE_BIT];
        start         <= wants_start && may_start;
        bad_access    <= partial_write || (wants_start && !may_start)
                      || (write && !at_control && !at_owner && !design_takes_write);

        if (reset) owner <= 32'd0;
        else if (write && at_owner) owner <= write_data;

        if (clearing) errors <= 0;
        else errors <= errors | faults | {{ERROR_WIDTH - 1{1'b0}}, bad_access} << ERROR_ACCESS_BIT;

        restart   <= restart_counters || clearing;
        tick      <= count_cycle;
        word_tick <= count_response_word;

        if (restart) cycles <= 32'd0;
        else if (tick) cycles <= cycles + 1'b1;

        if (restart) response_words <= 20'd0;
        else if (word_tick) response_words <= response_words + 1'b1;
    end

    clear_sequencer #(.WIPE_CYCLES(WIPE_CYCLES)) clear (
        .clk(clk), .reset(reset),
        .reset_request(reset_request), .wipe_request(wipe_request), .bus_quiet(bus_quiet),
        .clearing(clearing), .wipe(wipe)
    );

    reg [31:0] status;

    always @* begin
        status                      = 32'd0;
        status[STATUS_BUSY_BIT]     = busy;
        status[STATUS_CLEARING_BIT] = clearing;
        status[STATUS_ERROR_BIT]    = errors != 0;
    end

    reg [3:0] selected;
    reg       in_range;

    always @(posedge clk) begin
        selected <= read_address[5:2];
        in_range <= read_address[15:6] == 0;
    end

    wire unused = &read_address[1:0];

    always @* begin
        case (selected)
            REG_IDENTITY[5:2]:       read_data = IDENTITY_VALUE;
            REG_VERSION[5:2]:        read_data = {8'd0, DESIGN, INTERFACE_VERSION};
            REG_UNITS[5:2]:          read_data = M;
            REG_STATUS[5:2]:         read_data = status;
            REG_ERROR[5:2]:          read_data = {{32 - ERROR_WIDTH{1'b0}}, errors};
            REG_CYCLES[5:2]:         read_data = cycles;
            REG_OWNER[5:2]:          read_data = owner;
            REG_RESPONSE_WORDS[5:2]: read_data = {12'd0, response_words};
            default:                 read_data = 32'd0;
        endcase
        if (!in_range) read_data = design_read_data;
    end
endmodule

`default_nettype wire
