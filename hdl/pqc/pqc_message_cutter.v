// Cuts the salt and the length off a decrypted block, so that the message starts a word.
// A word leaves a cycle after the row that follows its first byte's; the last needs one row more
// than the block has, of any value.
`default_nettype none

module pqc_message_cutter (
    input  wire        clk,
    input  wire        clear,  // before each block
    input  wire [5:0]  salt_bytes,
    input  wire        row_valid,
    input  wire [63:0] row,
    output reg  [7:0]  message_bytes,
    output reg         word_valid,
    output reg  [63:0] word
);
    reg        in_message;
    reg [2:0]  salt_rows;  // whole ones, still to come
    reg [55:0] earlier;    // the row before, less the byte that is never the message's first

    wire [119:0] window = {row, earlier};
    wire [5:0]   skew   = {salt_bytes[2:0], 3'd0};

    always @(posedge clk) begin
        word_valid <= row_valid && in_message;
        word       <= window[{1'b0, skew}+:64];

        if (row_valid) earlier <= row[63:8];
        if (row_valid && !in_message) begin
            salt_rows     <= salt_rows - 1'b1;
            in_message    <= salt_rows == 0;
            message_bytes <= row[skew+:8];
        end
        if (clear) begin
            in_message    <= 1'b0;
            salt_rows     <= salt_bytes[5:3];
            earlier       <= 56'd0;
            message_bytes <= 8'd0;
        end
    end
endmodule

`default_nettype wire
