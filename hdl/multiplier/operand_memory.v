// Holds two operands, four coefficients to a row, and reads enough consecutive rows at once to
// cover any window of M. Each row comes from a memory port of its own, so a copy of the operands
// in four RAMB18 serves eight units, and all that is left of a rotator is one LUT for each bit.
// `window` follows `read_row` by four cycles. A write takes the place of that cycle's read.
`default_nettype none

module operand_memory #(
    parameter integer M     = 8,
    parameter integer WIDTH = 11  // of a coefficient
) (
    input  wire                   clk,
    input  wire [3:0]             write_lanes,
    input  wire [9:0]             write_row,
    input  wire [4*WIDTH-1:0]     write_data,
    input  wire [9:0]             read_row,
    output reg  [WIDTH*(M+3)-1:0] window  // M + 3 coefficients from the start of `read_row`
);
    localparam integer ROW_BITS = 4 * WIDTH;
    localparam integer COPIES   = (M + 3 + 7) / 8;

    reg                writing;
    reg [3:0]          lanes;
    reg [9:0]          row;
    reg [ROW_BITS-1:0] data, data_at_ports;

    always @(posedge clk) begin
        writing       <= write_lanes != 0;
        lanes         <= write_lanes;
        row           <= write_lanes != 0 ? write_row : read_row;
        data          <= write_data;
        data_at_ports <= data;
    end

    genvar copy, lane;
    generate
        for (copy = 0; copy < COPIES; copy = copy + 1) begin : copies
            localparam integer FIRST_ROW = 2 * copy;

            wire [8:0] row_a = row[8:0] + (writing ? 9'd0 : FIRST_ROW[8:0]);
            wire [8:0] row_b = row[8:0] + FIRST_ROW[8:0] + 9'd1;

            // The last copy may reach past the window.
            // verilator lint_off UNUSED
            wire [3:0]            enable;
            wire [9:0]            address_a, address_b;
            wire [2*ROW_BITS-1:0] read_data;
            // verilator lint_on UNUSED

            fanout_register #(.WIDTH(24)) ports (
                .clk(clk),
                .d  ({lanes, row[9], row_a, row[9], row_b}),
                .q  ({enable, address_a, address_b})
            );

            for (lane = 0; lane < 4; lane = lane + 1) begin : banks
                block_ram #(.WIDTH(WIDTH), .ADDRESS_BITS(10)) bank (
                    .clk         (clk),
                    .a_write     (enable[lane]),
                    .a_address   (address_a),
                    .a_write_data(data_at_ports[WIDTH*lane+:WIDTH]),
                    .a_read_data (read_data[WIDTH*lane+:WIDTH]),
                    .b_address   (address_b),
                    .b_read_data (read_data[ROW_BITS+WIDTH*lane+:WIDTH])
                );
            end

            localparam integer USED = copy == COPIES - 1 ? M + 3 - 8 * copy : 8;

            always @(posedge clk) window[2*ROW_BITS*copy+:WIDTH*USED] <= read_data[WIDTH*USED-1:0];
        end
    endgenerate
endmodule

`default_nettype wire
