// Makes the rows of a block from a message's words: room for the salt, the length, the message,
// and zeros. It takes a word for each row from the length's to the last, so it relies on zeros
// past the message's end. A row leaves a cycle after its word is taken.
`default_nettype none

module pqc_block_builder (
    input  wire        clk,
    input  wire        reset,
    input  wire [5:0]  salt_bytes,
    input  wire [5:0]  last_row,
    input  wire        start,
    input  wire [7:0]  message_bytes,
    input  wire        word_valid,
    output wire        word_taken,
    input  wire [63:0] word,
    output reg         write,
    output reg  [5:0]  row,
    output reg  [63:0] data,
    output wire        done  // pulse, with the last `write`
);
    reg        running;
    reg [5:0]  next_row;
    reg [63:0] earlier;

    // The length is the top byte of a word before the message, and belongs just above the salt.
    wire [119:0] window = {word[55:0], earlier};
    wire [2:0]   skew   = ~salt_bytes[2:0];

    assign word_taken = running && word_valid;
    assign done       = write && !running;

    always @(posedge clk) begin
        write <= word_taken;
        row   <= next_row;
        data  <= window[{1'b0, skew, 3'd0}+:64];

        if (word_taken) begin
            running  <= next_row != last_row;
            next_row <= next_row + 1'b1;
            earlier  <= word;
        end
        if (start || reset) begin
            running  <= !reset;
            next_row <= {3'd0, salt_bytes[5:3]};
            earlier  <= {message_bytes, 56'd0};
        end
    end
endmodule

`default_nettype wire
