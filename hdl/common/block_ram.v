// A true dual-port block RAM without output registers, the one mode that the open flow is known
// to get right. Keep WIDTH from 10 to 18. Reads take one cycle. Port A shows what it writes;
// what port B reads from a place being written is undefined.
`default_nettype none

module block_ram #(
    parameter integer WIDTH        = 18,
    parameter integer ADDRESS_BITS = 10
) (
    input  wire                    clk,
    input  wire                    a_write,
    input  wire [ADDRESS_BITS-1:0] a_address,
    input  wire [WIDTH-1:0]        a_write_data,
    output reg  [WIDTH-1:0]        a_read_data,
    input  wire [ADDRESS_BITS-1:0] b_address,
    output reg  [WIDTH-1:0]        b_read_data
);
    (* ram_style = "block", no_rw_check *)
    reg [WIDTH-1:0] memory[0:(1 << ADDRESS_BITS)-1];

    always @(posedge clk) begin
        if (a_write) memory[a_address] <= a_write_data;
        a_read_data <= a_write ? a_write_data : memory[a_address];
        b_read_data <= memory[b_address];
    end
endmodule

`default_nettype wire
