// Watches a decrypted block go by, a byte a cycle: salt, length, message, then only zeros.
// Those zeros reach to the last trit, which libntru leaves unchecked when 16 divides N - 1.
// `bad` covers every byte from `clear` up to the cycle before.
`default_nettype none

module padding_check (
    input  wire       clk,
    input  wire       clear,
    input  wire [5:0] salt_bytes,
    input  wire [7:0] max_message,
    input  wire       byte_valid,
    input  wire [7:0] byte_data,
    output reg        bad
);
    reg [7:0] free_bytes;  // to come, that may have any value
    reg       seen_length;

    always @(posedge clk) begin
        if (clear) begin
            free_bytes  <= {2'd0, salt_bytes};
            seen_length <= 1'b0;
            bad         <= 1'b0;
        end else if (byte_valid) begin
            if (free_bytes != 0) begin
                free_bytes <= free_bytes - 1'b1;
            end else if (!seen_length) begin
                free_bytes  <= byte_data;
                seen_length <= 1'b1;
                bad         <= byte_data > max_message;
            end else if (byte_data != 0) begin
                bad <= 1'b1;
            end
        end
    end
endmodule

`default_nettype wire
