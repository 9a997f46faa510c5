// The two DMA buffers' addresses and lengths. They cannot be written during a transfer, and a
// transfer is launched only if both buffers are aligned and hold from 1 to 2^20 - 1 words.
`default_nettype none

module dma_registers (
    input  wire        clk,
    input  wire        reset,
    input  wire        write,
    input  wire [15:0] write_address,
    input  wire [31:0] write_data,
    output wire        takes_write,
    input  wire [15:0] read_address,
    output reg  [31:0] read_data,

    input  wire        busy,
    input  wire        start,
    output reg         launch,     // pulse, a cycle after `start`
    output reg         bad_setup,  // pulse, in its place
    output reg  [31:7] source,
    output reg  [19:0] source_words,
    output reg  [31:7] target,
    output reg  [19:0] target_words
);
    `include "registers.vh"

    reg       at_block;
    reg       aligned, in_range;
    reg [3:0] sound;  // one bit for each register

    wire [1:0] which = write_address[3:2];

    assign takes_write = at_block && !busy;

    always @(posedge clk) begin
        at_block <= write_address[15:4] == REG_SOURCE[15:4];
        aligned  <= write_data[6:0] == 0;
        in_range <= write_data[31:20] == 0 && write_data[19:0] != 0;

        if (write && takes_write)
            case (which)
                REG_SOURCE[3:2]:       {sound[0], source}       <= {aligned, write_data[31:7]};
                REG_SOURCE_WORDS[3:2]: {sound[1], source_words} <= {in_range, write_data[19:0]};
                REG_TARGET[3:2]:       {sound[2], target}       <= {aligned, write_data[31:7]};
                REG_TARGET_WORDS[3:2]: {sound[3], target_words} <= {in_range, write_data[19:0]};
            endcase
        if (reset) begin
            sound        <= 0;
            source       <= 0;
            source_words <= 0;
            target       <= 0;
            target_words <= 0;
        end

        launch    <= start && &sound && !reset;
        bad_setup <= start && !(&sound);

        if (read_address[15:4] != REG_SOURCE[15:4]) read_data <= 32'd0;
        else
            case (read_address[3:2])
                REG_SOURCE[3:2]:       read_data <= {source, 7'd0};
                REG_SOURCE_WORDS[3:2]: read_data <= {12'd0, source_words};
                REG_TARGET[3:2]:       read_data <= {target, 7'd0};
                REG_TARGET_WORDS[3:2]: read_data <= {12'd0, target_words};
            endcase
    end

    wire unused = &{write_address[1:0], read_address[1:0]};
endmodule

`default_nettype wire
