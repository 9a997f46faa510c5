// A FIFO in LUT RAM. A word shows at the output two cycles after its push. There is no "ready":
// the writer watches `level`, which lags a push by those two cycles, or counts its own words.
// While `wipe` is high, with `reset`, it writes zeros over one place a cycle.
`default_nettype none

module lut_fifo #(
    parameter integer WIDTH      = 1,
    parameter integer DEPTH_BITS = 5   // holds 2**DEPTH_BITS words
) (
    input  wire                clk,
    input  wire                reset,
    input  wire                wipe,
    input  wire                push,
    input  wire [WIDTH-1:0]    in_data,
    output reg                 out_valid,
    input  wire                out_ready,
    output wire [WIDTH-1:0]    out_data,
    output reg  [DEPTH_BITS:0] level
);
    (* ram_style = "distributed" *)
    reg [WIDTH-1:0] memory[0:(1 << DEPTH_BITS)-1];

    reg                  write;
    reg [WIDTH-1:0]      write_data;
    reg [DEPTH_BITS-1:0] write_pointer;
    reg [DEPTH_BITS-1:0] read_pointer;

    initial write_pointer = 0;

    wire pop = out_valid && out_ready;

    assign out_data = memory[read_pointer];

    always @(posedge clk) begin
        write      <= wipe || (push && !reset);
        write_data <= wipe ? {WIDTH{1'b0}} : in_data;
        if (write) memory[write_pointer] <= write_data;

        if (reset && !wipe) write_pointer <= 0;
        else if (write) write_pointer <= write_pointer + 1'b1;

        if (reset) begin
            read_pointer <= 0;
            level        <= 0;
            out_valid    <= 1'b0;
        end else begin
            if (pop) read_pointer <= read_pointer + 1'b1;
            if (write != pop) level <= level + {{DEPTH_BITS{pop}}, 1'b1};
            out_valid <= write || level[DEPTH_BITS:1] != 0 || (out_valid && !out_ready);
        end
    end
endmodule

`default_nettype wire
