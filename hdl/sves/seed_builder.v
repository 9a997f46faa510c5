// Reads the index generator's seed out of the message store, a byte a cycle:
// OID, message, salt, and as much of the public key as there is salt.
// A length byte above `max_message` counts as zero, so that no seed outlasts the schedule.
// The store's byte is part of the seed when `seed_valid` is high. `seed_ends` follows the last.
`default_nettype none

module seed_builder (
    input  wire       clk,
    input  wire       reset,
    input  wire [5:0] salt_bytes,
    input  wire [7:0] max_message,
    input  wire       start,
    output reg  [8:0] address,
    input  wire [7:0] stored_byte,  // three cycles after its address
    output wire       seed_valid,
    output wire       seed_ends
);
    `include "sves_packets.vh"

    localparam [2:0] IDLE = 0, LENGTH = 1, OID = 2, MESSAGE = 3, SALT = 4, PREFIX = 5;
    localparam [7:0] OID_BYTES = 3;

    wire [7:0] salt_count = {2'd0, salt_bytes};

    reg [2:0] part;
    reg [7:0] left;
    reg [7:0] length;
    wire      length_arrives;

    wire reading = left != 0;

    always @(posedge clk) begin
        if (reading) begin
            address <= address + 1'b1;
            left    <= left - 1'b1;
        end else begin
            case (part)
                LENGTH: begin
                    part    <= OID;
                    address <= SVES_OID_ADDRESS[8:0];
                    left    <= OID_BYTES;
                end
                OID: begin
                    part    <= MESSAGE;
                    address <= {3'd0, salt_bytes} + 9'd1;
                    left    <= length;
                end
                MESSAGE: begin
                    part    <= SALT;
                    address <= 9'd0;
                    left    <= salt_count;
                end
                SALT: begin
                    part    <= PREFIX;
                    address <= SVES_PREFIX_ADDRESS[8:0];
                    left    <= salt_count;
                end
                default: part <= IDLE;
            endcase
        end
        if (length_arrives) length <= stored_byte > max_message ? 8'd0 : stored_byte;

        if (start) begin
            part    <= LENGTH;
            address <= {3'd0, salt_bytes};
            left    <= 8'd0;
        end
        if (reset) begin
            part    <= IDLE;
            address <= 9'd0;
            left    <= 8'd0;
            length  <= 8'd0;
        end
    end

    delay_line #(.WIDTH(3), .CYCLES(3)) to_byte (
        .clk(clk), .reset(reset),
        .d({part == LENGTH, reading, part == PREFIX && !reading}),
        .q({length_arrives, seed_valid, seed_ends})
    );
endmodule

`default_nettype wire
