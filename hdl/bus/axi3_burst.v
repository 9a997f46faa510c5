// Holds one AXI3 address, and steps through its burst: fixed, incrementing or wrapping, in beats
// of one, two or four bytes. `advance` ends a beat; after the last, the next address is taken.
`default_nettype none

module axi3_burst (
    input  wire        clk,
    input  wire        reset,
    input  wire        a_valid,
    output wire        a_ready,
    input  wire [11:0] a_id,
    input  wire [15:0] a_address,
    input  wire [3:0]  a_length,
    input  wire [1:0]  a_size,
    input  wire [1:0]  a_burst,
    output wire        active,
    output wire [11:0] id,
    output wire [15:0] address,
    output wire        last,
    input  wire        advance
);
    localparam [1:0] INCREMENTING = 2'b01, WRAPPING = 2'b10;

    wire [15:0] base;
    wire [3:0]  length;
    wire [1:0]  size, burst;
    reg  [3:0]  beat;
    reg  [5:0]  offset;  // beat << size

    half_buffer #(.WIDTH(36)) request (
        .clk(clk), .reset(reset),
        .in_valid(a_valid), .in_ready(a_ready),
        .in_data({a_id, a_address, a_length, a_size, a_burst}),
        .out_valid(active), .out_ready(advance && last),
        .out_data({id, base, length, size, burst})
    );

    always @(posedge clk) begin
        if (!active) begin
            beat   <= 0;
            offset <= 0;
        end else if (advance) begin
            beat   <= beat + 4'd1;
            offset <= offset + (6'd1 << size);
        end
    end

    // No burst crosses 4 KB, so only the low twelve bits can move.
    wire [5:0]  wrap_bits = {2'd0, length} << size;
    wire [11:0] moving    = burst == INCREMENTING ? 12'hfff
                          : burst == WRAPPING ? {6'd0, wrap_bits} : 12'd0;
    wire [11:0] stepped   = base[11:0] + {6'd0, offset};

    assign address = {base[15:12], stepped & moving | base[11:0] & ~moving};
    assign last    = beat == length;
endmodule

`default_nettype wire
