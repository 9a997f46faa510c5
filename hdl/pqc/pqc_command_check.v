// Keeps a command's word, and the OID of the last one that loads a key, and says what is wrong
// with the command, if anything. `checked` and `cause` come four cycles after `start`.
`default_nettype none

module pqc_command_check (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [63:0] word,
    input  wire        has_public,
    input  wire        has_private,

    output reg  [23:0] oid,           // down to `packed_bytes`: pqc_parameter_sets
    input  wire        known,
    input  wire [7:0]  max_message,
    input  wire [11:0] packed_bytes,

    output wire        checked,       // pulse
    output reg  [3:0]  cause,
    output reg         encrypts,      // from here on, steady until the next `start`
    output reg         decrypts,
    output reg         loads_key,
    output reg         loads_pair,
    output reg         wipes,
    output wire [7:0]  message_bytes
);
    `include "pqc_words.vh"

    wire [3:0] opcode    = word[63:60];
    wire       names_set = opcode == OPCODE_LDKEY || opcode == OPCODE_ACTKEY;

    reg [15:0] segment, length;
    reg        reserved_clear, oid_clear, segment_fits, length_fits;

    assign message_bytes = length[7:0];

    always @(posedge clk) begin
        if (start) begin
            encrypts       <= opcode == OPCODE_ENC;
            decrypts       <= opcode == OPCODE_DEC;
            loads_key      <= names_set;
            loads_pair     <= opcode == OPCODE_ACTKEY;
            wipes          <= opcode == OPCODE_WIPE;
            reserved_clear <= word[59:56] == 0;
            oid_clear      <= word[55:32] == 0;
            segment        <= word[31:16];
            length         <= word[15:0];
            if (names_set) oid <= word[55:32];
        end
        if (reset) begin
            oid    <= 24'd0;
            length <= 16'd0;
        end
    end

    wire well_formed = reserved_clear
                    && (loads_key || (oid_clear && (encrypts || decrypts || wipes)));

    always @(posedge clk) begin
        segment_fits <= segment == (encrypts ? SEGMENT_PLAINTEXT : decrypts ? SEGMENT_CIPHERTEXT
                                  : wipes ? SEGMENT_NONE : SEGMENT_KEY);
        length_fits  <= encrypts ? length <= {8'd0, max_message}
                      : length == (wipes ? 16'd0 : {4'd0, packed_bytes});

        if (!well_formed) cause <= CAUSE_BAD_INSTRUCTION;
        else if (loads_key && !known) cause <= CAUSE_UNKNOWN_SET;
        else if ((encrypts && !has_public) || (decrypts && !has_private)) cause <= CAUSE_NO_KEY;
        else if (!segment_fits || !length_fits) cause <= CAUSE_BAD_HEADER;
        else cause <= CAUSE_NONE;
    end

    delay_line #(.CYCLES(4)) to_cause (.clk(clk), .reset(reset), .d(start), .q(checked));
endmodule

`default_nettype wire
