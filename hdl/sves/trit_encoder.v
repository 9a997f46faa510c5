// Reads the padded message out of its store as trits: three bits, lowest first, make the two
// base-3 digits of their value, highest first. Each `step` gives four trits, four cycles later.
`default_nettype none

module trit_encoder (
    input  wire       clk,
    input  wire       clear,
    input  wire       step,
    output reg  [8:0] address,
    input  wire [7:0] stored_byte,  // three cycles after its address
    output reg  [7:0] trits
);
    function [3:0] pair(input [2:0] value);  // the first trit in the low bits
        case (value)
            3'd0: pair = {2'd0, 2'd0};
            3'd1: pair = {2'd1, 2'd0};
            3'd2: pair = {2'd2, 2'd0};
            3'd3: pair = {2'd0, 2'd1};
            3'd4: pair = {2'd1, 2'd1};
            3'd5: pair = {2'd2, 2'd1};
            3'd6: pair = {2'd0, 2'd2};
            3'd7: pair = {2'd1, 2'd2};
        endcase
    endfunction

    // Four steps use three bytes, so the fourth reads nothing new.
    reg  [1:0] phase;
    reg  [7:2] earlier;
    reg  [5:0] bits;
    wire [1:0] byte_phase;
    wire       byte_valid;

    delay_line #(.WIDTH(3), .CYCLES(3)) to_byte (
        .clk(clk), .reset(clear), .d({step, phase}), .q({byte_valid, byte_phase})
    );

    always @* begin
        case (byte_phase)
            2'd0: bits = stored_byte[5:0];
            2'd1: bits = {stored_byte[3:0], earlier[7:6]};
            2'd2: bits = {stored_byte[1:0], earlier[7:4]};
            2'd3: bits = earlier[7:2];
        endcase
    end

    always @(posedge clk) begin
        if (step) phase <= phase + 1'b1;
        if (step && phase != 3) address <= address + 1'b1;
        if (byte_valid) earlier <= stored_byte[7:2];
        trits <= {pair(bits[5:3]), pair(bits[2:0])};
        if (clear) begin
            phase   <= 0;
            address <= 0;
            earlier <= 0;
        end
    end
endmodule

`default_nettype wire
