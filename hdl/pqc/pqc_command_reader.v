// Reads PDI, at most a word in two cycles: after `next` a command, and then the segment whose
// length that gives. Bytes past the segment's end come as zeros, for as long as they are taken,
// so nothing that reads a segment can reach into the command behind it.
`default_nettype none

module pqc_command_reader (
    input  wire        clk,
    input  wire        reset,
    input  wire [63:0] pdi_data,
    input  wire        pdi_valid,
    output wire        pdi_ready,
    input  wire        next,        // pulse, once `finished`
    output reg         word_valid,
    input  wire        word_taken,
    output reg  [63:0] word,
    output wire        finished     // the whole segment has left the bus
);
    reg        at_command;
    reg [15:0] bytes_left;
    reg [7:0]  lanes;  // of the next word, that are inside the segment
    integer    lane;

    assign finished  = !lanes[0];
    assign pdi_ready = !word_valid && !finished;

    always @(posedge clk) begin
        if (word_valid) begin
            word_valid <= !word_taken;
            lanes      <= bytes_left[15:3] != 0 ? 8'hff : ~(8'hff << bytes_left[2:0]);
        end else begin
            word_valid <= pdi_valid || finished;
            for (lane = 0; lane < 8; lane = lane + 1)
                word[8*lane+:8] <= lanes[lane] ? pdi_data[8*lane+:8] : 8'd0;
        end

        if (pdi_valid && pdi_ready) begin
            at_command <= 1'b0;
            bytes_left <= at_command ? pdi_data[15:0] : lanes[7] ? bytes_left - 16'd8 : 16'd0;
        end

        if (next) begin
            word_valid <= 1'b0;
            at_command <= 1'b1;
            lanes      <= 8'hff;
        end
        if (reset) begin
            word_valid <= 1'b0;
            at_command <= 1'b0;
            bytes_left <= 16'd0;
            lanes      <= 8'h00;
        end
    end
endmodule

`default_nettype wire
