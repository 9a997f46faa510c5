// Reads one salt from RDI after `start`, a word a cycle, and takes no word ahead of need.
// A row of the salt leaves after each word, so its lower half goes out twice.
`default_nettype none

module pqc_salt_reader (
    input  wire        clk,
    input  wire        reset,
    input  wire [31:0] rdi_data,
    input  wire        rdi_valid,
    output reg         rdi_ready,
    input  wire [5:0]  salt_bytes,  // 1 to 32
    input  wire        start,
    output reg         write,
    output reg  [1:0]  row,
    output reg  [63:0] data,
    output reg         done         // pulse, a cycle after the last `write`
);
    reg [2:0] count;

    // verilator lint_off UNUSED
    wire [5:0] last_byte = salt_bytes - 1'b1;
    // verilator lint_on UNUSED
    wire       taken     = rdi_valid && rdi_ready;

    always @(posedge clk) begin
        write <= taken;
        done  <= write && !rdi_ready;

        if (taken) begin
            if (count[0]) data[63:32] <= rdi_data;
            else data[31:0] <= rdi_data;
            row       <= count[2:1];
            count     <= count + 1'b1;
            rdi_ready <= count != last_byte[4:2];
        end
        if (start || reset) begin
            count     <= 3'd0;
            rdi_ready <= !reset;
        end
        if (reset) data <= 64'd0;
    end
endmodule

`default_nettype wire
