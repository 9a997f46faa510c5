// The words on the PQC Hardware API's buses, as docs/pqc-api.md draws them.
// verilator lint_off UNUSED
localparam [3:0] OPCODE_ENC     = 4'b0010,
                 OPCODE_DEC     = 4'b0011,
                 OPCODE_LDKEY   = 4'b0100,
                 OPCODE_ACTKEY  = 4'b0111,
                 OPCODE_WIPE    = 4'b1010,
                 STATUS_SUCCESS = 4'b1110,
                 STATUS_FAILURE = 4'b1111;

// The upper half of a segment's header: its type, and the flags EOI, EOT and Last.
localparam [15:0] SEGMENT_NONE       = 16'h0000,
                  SEGMENT_PLAINTEXT  = 16'h4700,
                  SEGMENT_CIPHERTEXT = 16'h5700,
                  SEGMENT_KEY        = 16'hc700;

localparam [3:0] CAUSE_NONE            = 4'd0,
                 CAUSE_BAD_INSTRUCTION = 4'd1,
                 CAUSE_UNKNOWN_SET     = 4'd2,
                 CAUSE_NO_KEY          = 4'd3,
                 CAUSE_BAD_HEADER      = 4'd4,
                 CAUSE_BAD_PRIVATE_KEY = 4'd5,
                 CAUSE_BAD_CIPHERTEXT  = 4'd6,
                 CAUSE_NO_GOOD_SALT    = 4'd7,
                 CAUSE_FAULT           = 4'd8;
// verilator lint_on UNUSED
