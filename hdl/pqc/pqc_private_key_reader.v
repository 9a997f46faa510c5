// Reads one packet from SDI after `start`, a word a cycle: an instruction, a header of two words,
// and the places of the key's 1s and then of its -1s. It takes as many bytes as the header says,
// whatever is wrong. Each place leaves as a term, a cycle later.
`default_nettype none

module pqc_private_key_reader (
    input  wire        clk,
    input  wire        reset,
    input  wire [15:0] sdi_data,
    input  wire        sdi_valid,
    output reg         sdi_ready,
    input  wire [10:0] n,
    input  wire [9:0]  weight,
    input  wire        start,
    output reg         term_valid,
    output reg  [9:0]  term_number,
    output wire [15:0] term,
    output reg         done,   // pulse
    output reg         sound   // with `done`
);
    `include "multiplier_packets.vh"
    `include "pqc_words.vh"

    localparam [2:0] IDLE = 0, INSTRUCTION = 1, SEGMENT = 2, LENGTH = 3, PLACES = 4, END = 5;

    (* fsm_encoding = "one-hot" *) reg [2:0] state;

    reg [15:0] bytes_left, place;

    wire negative   = term_number >= {1'b0, weight[9:1]};
    wire last_place = bytes_left[15:2] == 0 && bytes_left[1:0] != 2'd3;

    assign term = {5'd0, place[10:0]} | {15'd0, negative} << INDEX_NEGATIVE_BIT;

    always @(posedge clk) begin
        term_valid <= 1'b0;
        place      <= 16'd0;
        done       <= 1'b0;

        if (term_valid) term_number <= term_number + 1'b1;
        if (term_valid && place >= {5'd0, n}) sound <= 1'b0;

        case (state)
            IDLE: if (start) begin
                sdi_ready   <= 1'b1;
                term_number <= 10'd0;
                state       <= INSTRUCTION;
            end
            INSTRUCTION: if (sdi_valid) begin
                sound <= sdi_data == {OPCODE_LDKEY, 12'd0};
                state <= SEGMENT;
            end
            SEGMENT: if (sdi_valid) begin
                if (sdi_data != SEGMENT_KEY) sound <= 1'b0;
                state <= LENGTH;
            end
            LENGTH: if (sdi_valid) begin
                if (sdi_data != {5'd0, weight, 1'b0}) sound <= 1'b0;
                bytes_left <= sdi_data;
                sdi_ready  <= sdi_data != 0;
                state      <= sdi_data != 0 ? PLACES : END;
            end
            PLACES: if (sdi_valid) begin
                term_valid <= 1'b1;
                place      <= sdi_data;
                bytes_left <= bytes_left - 16'd2;
                sdi_ready  <= !last_place;
                if (last_place) state <= END;
            end
            END: begin
                done  <= 1'b1;
                state <= IDLE;
            end
            default: state <= IDLE;
        endcase

        if (reset) begin
            sdi_ready   <= 1'b0;
            term_number <= 10'd0;
            bytes_left  <= 16'd0;
            state       <= IDLE;
        end
    end
endmodule

`default_nettype wire
