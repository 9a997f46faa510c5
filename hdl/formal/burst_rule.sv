// An AXI3 burst on offer is legal, and lies within its buffer. AxLEN has four bits, so no burst
// can exceed 16 beats.
`default_nettype none

module burst_rule (
    input wire        clk,
    input wire        offered,
    input wire [31:0] address,
    input wire [3:0]  length,  // less one
    input wire [2:0]  size,
    input wire [1:0]  burst,
    input wire [31:7] buffer,
    input wire [19:0] buffer_words
);
    wire [28:0] first_word = address[31:3] - {buffer, 4'd0};

    always @(posedge clk) if (offered) begin
        whole_words_in_order: assert (size == 3 && burst == 1 && address[2:0] == 0);
        within_4_kb: assert (address[11:3] + length < 512);
        within_buffer: assert (int'(first_word) + length < buffer_words);
    end
endmodule

`default_nettype wire
