// Carries out one command at a time, and gives each one answer, however malformed it is.
//
//   LDKEY    PUBLIC
//   ACTKEY   PUBLIC  PRIVATE
//   ENC      MESSAGE  SALT  WORKING, and from SALT again while the weight check fails
//   DEC      WORKING
//   WIPE     WIPING
//
// COMMAND and CHECK come before those, and DISCARD and ANSWER after. A reset ends with a wipe.
`default_nettype none

module pqc_sequencer (
    input  wire       clk,
    input  wire       reset,

    output reg        next,           // down to `finished`: pqc_command_reader
    input  wire       word_valid,
    output wire       word_taken,
    input  wire       finished,

    output wire       start_check,    // down to `has_private`: pqc_command_check
    input  wire       checked,
    input  wire [3:0] command_cause,
    input  wire       encrypts,
    input  wire       loads_key,
    input  wire       loads_pair,
    input  wire       wipes,
    output reg        has_public,
    output reg        has_private,

    output reg        start_public,   // pulses that begin steps
    output reg        start_private,
    output reg        start_block,
    output reg        start_salt,
    output reg        encrypt,
    output reg        decrypt,
    output reg        start_wipe,
    output reg        send,

    input  wire       private_done,   // pulses that end steps, and how they went
    input  wire       private_sound,
    input  wire       block_done,
    input  wire       salt_done,
    input  wire       scheme_done,
    input  wire       accepted,
    input  wire       stuck,
    input  wire       clearing,       // from the cycle after `reset` or `start_wipe`
    input  wire       sent,

    output reg        has_result,     // these two: from `send` to `sent`
    output reg  [3:0] cause
);
    `include "pqc_words.vh"

    // As many as the drivers make. No set fails one in five, so only a broken source gets there.
    localparam [6:0] MAX_ATTEMPTS = 7'd100;

    localparam [3:0] WAKING  = 4'd0,   // the reset reaches every register
                     COMMAND = 4'd1,
                     CHECK   = 4'd2,
                     PUBLIC  = 4'd3,   // h enters from PDI
                     PRIVATE = 4'd4,   // t enters from SDI
                     MESSAGE = 4'd5,
                     SALT    = 4'd6,   // from RDI
                     WORKING = 4'd7,   // a run of the scheme, which reads a ciphertext itself
                     WIPING  = 4'd8,
                     DISCARD = 4'd9,   // whatever is left of the segment
                     ANSWER  = 4'd10;

    (* fsm_encoding = "one-hot" *) reg [3:0] state;

    reg       owes_answer;  // the wipe after a reset has no command
    reg [6:0] attempts_left;

    assign start_check = state == COMMAND && word_valid && !next;
    assign word_taken  = start_check || state == DISCARD;

    always @(posedge clk) begin
        next          <= 1'b0;
        start_public  <= 1'b0;
        start_private <= 1'b0;
        start_block   <= 1'b0;
        start_salt    <= 1'b0;
        encrypt       <= 1'b0;
        decrypt       <= 1'b0;
        start_wipe    <= 1'b0;
        send          <= 1'b0;

        case (state)
            WAKING: if (!clearing) begin
                start_wipe <= 1'b1;
                state      <= WIPING;
            end
            COMMAND: begin
                owes_answer   <= 1'b1;
                has_result    <= 1'b0;
                attempts_left <= MAX_ATTEMPTS;
                if (start_check) state <= CHECK;
            end
            CHECK: if (checked) begin
                cause <= command_cause;
                // Even a refused key unloads the old one, so that nothing goes to the wrong owner.
                if (loads_key) begin
                    has_public  <= 1'b0;
                    has_private <= 1'b0;
                end
                if (command_cause != CAUSE_NONE) begin
                    state <= DISCARD;
                end else if (loads_key) begin
                    start_public <= 1'b1;
                    state        <= PUBLIC;
                end else if (encrypts) begin
                    start_block <= 1'b1;
                    state       <= MESSAGE;
                end else if (wipes) begin
                    start_wipe <= 1'b1;
                    state      <= WIPING;
                end else begin
                    decrypt <= 1'b1;
                    state   <= WORKING;
                end
            end

            PUBLIC: if (scheme_done) begin
                has_public    <= !loads_pair;
                start_private <= loads_pair;
                state         <= loads_pair ? PRIVATE : DISCARD;
            end
            PRIVATE: if (private_done) begin
                has_public  <= private_sound;
                has_private <= private_sound;
                if (!private_sound) cause <= CAUSE_BAD_PRIVATE_KEY;
                state <= DISCARD;
            end

            MESSAGE: if (block_done) begin
                start_salt <= 1'b1;
                state      <= SALT;
            end
            SALT: if (salt_done) begin
                encrypt       <= 1'b1;
                attempts_left <= attempts_left - 1'b1;
                state         <= WORKING;
            end
            WORKING: if (stuck) begin
                // No set of the table can be stuck, so the core's state is not to be trusted.
                cause      <= CAUSE_FAULT;
                start_wipe <= 1'b1;
                state      <= WIPING;
            end else if (scheme_done && accepted) begin
                has_result <= 1'b1;
                state      <= DISCARD;
            end else if (scheme_done && encrypts && attempts_left != 0) begin
                start_salt <= 1'b1;
                state      <= SALT;
            end else if (scheme_done) begin
                cause <= encrypts ? CAUSE_NO_GOOD_SALT : CAUSE_BAD_CIPHERTEXT;
                state <= DISCARD;
            end

            WIPING: begin
                has_public  <= 1'b0;
                has_private <= 1'b0;
                if (!start_wipe && !clearing) begin
                    next  <= !owes_answer;
                    state <= owes_answer ? DISCARD : COMMAND;
                end
            end
            DISCARD: if (finished) begin
                send  <= 1'b1;
                state <= ANSWER;
            end
            ANSWER: if (sent) begin
                next  <= 1'b1;
                state <= COMMAND;
            end
            default: state <= WAKING;
        endcase

        if (reset) begin
            owes_answer <= 1'b0;
            state       <= WAKING;
        end
    end
endmodule

`default_nettype wire
