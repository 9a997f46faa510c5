// Turns an operand's words into writes for operand_memory. Coefficient x goes to place x, and the
// first M go to place N + x as well, so that no window of M has to wrap around.
// It takes a word a cycle, but three cycles for each of the first ceil(M / 4): as N need not be a
// multiple of four, the second copy of a word straddles two rows.
`default_nettype none

module operand_writer #(
    parameter integer M     = 8,
    parameter integer WIDTH = 11  // of a coefficient
) (
    input  wire               clk,
    input  wire               reset,
    input  wire               wipe,
    input  wire [10:0]        n,
    input  wire               slot,
    input  wire               load_valid,
    output wire               load_ready,
    input  wire [4*WIDTH-1:0] load_data,
    input  wire               load_last,
    output reg  [3:0]         write_lanes,
    output reg  [9:0]         write_row,
    output reg  [4*WIDTH-1:0] write_data
);
    localparam integer LAST_WRAPPED_ROW = (M - 1) / 4;

    localparam [1:0] IN_PLACE = 2'd0, WRAP_HEAD = 2'd1, WRAP_TAIL = 2'd2;

    reg [1:0] step;
    reg       wrapping;  // this word has a second copy
    reg [9:0] row;       // the top bit counts only in a wipe, which covers both slots

    initial row = 0;

    wire [1:0] skew       = n[1:0];
    wire [3:0] below_skew = ~(4'b1111 << skew);
    wire [8:0] row_offset = step == IN_PLACE ? 9'd0 : n[10:2];
    wire [1:0] rotation   = step == IN_PLACE ? 2'd0 : -skew;

    wire [7*WIDTH-1:0] ring = {load_data[3*WIDTH-1:0], load_data};

    assign load_ready = !wrapping || step == WRAP_TAIL;

    always @(posedge clk) begin
        if (reset) begin
            step     <= IN_PLACE;
            wrapping <= 1'b1;
            row      <= wipe ? row + 1'b1 : 10'd0;
        end else if (load_valid && load_ready) begin
            step     <= IN_PLACE;
            wrapping <= load_last || (wrapping && row[6:0] != LAST_WRAPPED_ROW[6:0]);
            row      <= load_last ? 10'd0 : row + 1'b1;
        end else if (load_valid) begin
            step <= step + 1'b1;
        end

        if (reset || !load_valid) write_lanes <= {4{wipe}};
        else if (step == WRAP_HEAD) write_lanes <= ~below_skew;
        else if (step == WRAP_TAIL) write_lanes <= below_skew;
        // The last word's padding must not land on the second copy.
        else write_lanes <= load_last && skew != 0 ? below_skew : 4'b1111;

        write_row <= {wipe ? row[9] : slot, row[8:0] + row_offset + {8'd0, step == WRAP_TAIL}};

        if (reset) write_data <= {4 * WIDTH{1'b0}};
        else
            case (rotation)
                2'd0: write_data <= ring[0*WIDTH+:4*WIDTH];
                2'd1: write_data <= ring[1*WIDTH+:4*WIDTH];
                2'd2: write_data <= ring[2*WIDTH+:4*WIDTH];
                2'd3: write_data <= ring[3*WIDTH+:4*WIDTH];
            endcase
    end
endmodule

`default_nettype wire
