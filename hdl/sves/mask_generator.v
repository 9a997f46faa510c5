// Turns the mask generator's bytes into groups of four trits, the lowest first. A byte below 243
// gives five trits and any other none. It stops after group number `last_group`.
// Bytes come at most every second cycle. Latency: 3 cycles.
`default_nettype none

module mask_generator (
    input  wire       clk,
    input  wire       clear,
    input  wire [8:0] last_group,
    input  wire       byte_valid,
    input  wire [7:0] byte_data,
    output reg        group_valid,
    output reg  [7:0] group,
    output reg        group_last
);
    // Bit `position` of the base-3 digits of every byte, two bits to a digit.
    function [255:0] digit_column(input integer position);
        integer value;
        for (value = 0; value < 256; value = value + 1)
            digit_column[value] = value / 3 ** (position / 2) % 3 == 1 + position % 2;
    endfunction

    reg [9:0] trits;
    reg       trits_valid;

    genvar position;
    generate
        for (position = 0; position < 10; position = position + 1) begin : digits
            localparam [255:0] COLUMN = digit_column(position);
            always @(posedge clk) trits[position] <= COLUMN[byte_data];
        end
    endgenerate

    // Each byte leaves one more trit over, and every fourth makes a group of those.
    reg [7:0] left_over, gathered;
    reg [1:0] left_over_count;
    reg       extra_group, gathered_valid, finished;
    reg [8:0] number;

    always @(posedge clk) begin
        trits_valid    <= byte_valid && byte_data < 8'd243;
        extra_group    <= trits_valid && &left_over_count;
        gathered_valid <= trits_valid || extra_group;
        if (trits_valid) begin
            {left_over, gathered} <= {8'd0, left_over} | {6'd0, trits} << {left_over_count, 1'b0};
            left_over_count       <= left_over_count + 1'b1;
        end else if (extra_group) begin
            {left_over, gathered} <= {8'd0, left_over};
        end

        group_valid <= gathered_valid && !finished;
        group       <= gathered;
        group_last  <= number == last_group;
        if (gathered_valid) begin
            number   <= number + 1'b1;
            finished <= finished || number == last_group;
        end

        if (clear) begin
            trits_valid     <= 0;
            extra_group     <= 0;
            gathered_valid  <= 0;
            group_valid     <= 0;
            finished        <= 0;
            left_over       <= 0;
            left_over_count <= 0;
            gathered        <= 0;
            number          <= 0;
        end
    end
endmodule

`default_nettype wire
