// Walks through a request packet: says where each word goes, starts the scheme for each record,
// and closes one response for each request, however malformed. A key can be used only once the
// whole of its packet has proved sound. Words that it copies itself take three cycles each.
`default_nettype none

module sves_commands (
    input  wire        clk,
    input  wire        reset,
    input  wire        forget_key,     // the public key's slot has been overwritten

    output reg         restart,        // down to `sound`: request_reader
    input  wire        word_valid,
    output reg         take,
    // verilator lint_off UNUSEDSIGNAL
    input  wire [63:0] word,
    // verilator lint_on UNUSEDSIGNAL
    input  wire        finished,
    input  wire        overrun,
    input  wire        sound,

    input  wire        usable,         // these three: sves_settings
    input  wire [9:0]  weight,
    input  wire [5:0]  last_row,

    output reg  [9:0]  position,       // of the word that one of the next four writes
    output wire        write_setting,
    output wire        write_store,
    output wire        write_term,
    output wire        write_salt,

    output reg         load_public,    // pulses, each answered by `done`
    output reg         encrypt,
    output reg         decrypt,
    input  wire        done,
    input  wire        accepted,       // with `done`
    input  wire        stuck,          // in place of `done`

    input  wire        room,           // these three: response_queue
    output reg         close,
    output reg  [7:0]  refusal,
    output reg         refused         // pulse
);
    `include "ntru_packets.vh"
    `include "ntru_sves_packets.vh"

    // One flip-flop for each state.
    localparam integer HEADER   = 0,
                       DECIDE   = 1,
                       SETTINGS = 2,
                       STORE    = 3,
                       VALIDATE = 4,
                       PUBLIC   = 5,
                       PRIVATE  = 6,
                       SALTS    = 7,
                       RECORD   = 8,
                       MESSAGE  = 9,
                       LAUNCH   = 10,
                       WORKING  = 11,
                       CHECK    = 12,
                       VERDICT  = 13,
                       DISCARD  = 14,
                       CLOSE    = 15;

    reg [CLOSE:0] state;

    function [CLOSE:0] only(input integer which);
        only = 1 << which;
    endfunction

    reg [1:0]  command;
    reg [15:0] records;
    reg [8:0]  salts;
    reg        well_formed, has_public, has_private;
    reg        no_records, no_salts;
    reg [9:0]  last_position;
    reg        at_last;
    reg [2:0]  took;  // `take`, one to three cycles ago

    wire loads_key = command == COMMAND_LOAD_PUBLIC || command == COMMAND_LOAD_PAIR;
    wire encrypts  = command == COMMAND_ENCRYPT;
    wire copying   = state[SETTINGS] || state[STORE] || state[PRIVATE] || state[SALTS]
                  || state[MESSAGE];
    wire copied    = take && at_last;
    wire settled   = !take && took == 0;

    assign write_setting = take && state[SETTINGS];
    assign write_store   = take && (state[STORE] || state[MESSAGE]);
    assign write_term    = take && state[PRIVATE];
    assign write_salt    = take && state[SALTS];

    always @(posedge clk) begin
        take <= word_valid && !take && !restart
             && (copying || state[HEADER] || state[CHECK] || (state[DISCARD] && !finished));
        took <= {took[1:0], take};

        if (!copying || copied) position <= 0;
        else if (take) position <= position + 1'b1;

        at_last    <= position == last_position;
        no_records <= records == 0;
        no_salts   <= salts == 0;
        if (reset) take <= 1'b0;
    end

    always @(posedge clk) begin
        {load_public, encrypt, decrypt, close, restart, refused} <= 0;

        if (state[HEADER]) begin
            command     <= word[SVES_COMMAND_BIT+:2];
            records     <= word[SVES_RECORDS_BIT+:16];
            salts       <= word[SVES_SALTS_BIT+:9];
            well_formed <= word[SVES_COMMAND_BIT+2+:14] == 0
                        && word[SVES_SALTS_BIT+:16] <= SVES_MAX_SALTS[15:0];
            if (take) {state, refusal} <= {only(DECIDE), REFUSAL_NONE};
        end
        if (state[DECIDE] && settled) begin
            if (!well_formed) begin
                {state, refusal} <= {only(DISCARD), REFUSAL_BAD_HEADER};
            end else if (loads_key) begin
                {has_public, has_private} <= 2'b00;
                {state, last_position}    <= {only(SETTINGS), 10'd1};
            end else if (encrypts ? !has_public : !has_private) begin
                {state, refusal} <= {only(DISCARD), REFUSAL_NO_KEY};
            end else begin
                state         <= encrypts && !no_salts ? only(SALTS) : only(RECORD);
                last_position <= {salts[7:0] - 8'd1, 2'b11};
            end
        end

        // A key. It fills the whole message store, so nothing of the last key's messages stays.
        if (state[SETTINGS] && copied)
            {state, last_position} <= {only(STORE), SVES_STORE_WORDS[9:0] - 10'd1};
        if (state[STORE] && copied) state <= only(VALIDATE);
        if (state[VALIDATE]) begin
            if (usable) {state, load_public} <= {only(PUBLIC), 1'b1};
            else {state, refusal} <= {only(DISCARD), REFUSAL_BAD_SETTINGS};
        end
        if (state[PUBLIC] && done) begin
            state         <= command == COMMAND_LOAD_PAIR ? only(PRIVATE) : only(CHECK);
            last_position <= weight - 1'b1;
        end
        if (state[PRIVATE] && copied) state <= only(CHECK);

        // A batch. A message is tried with one salt after another, while there are any.
        if (state[SALTS] && copied) state <= only(RECORD);
        if (state[RECORD]) begin
            state <= no_records || overrun ? only(CHECK) : encrypts ? only(MESSAGE) : only(LAUNCH);
            records       <= records - 1'b1;
            last_position <= {4'd0, last_row};
        end
        if (state[MESSAGE] && copied) state <= only(LAUNCH);
        if (state[LAUNCH]) begin
            if (encrypts && no_salts) begin
                state <= only(RECORD);
            end else if (room) begin
                {state, encrypt, decrypt} <= {only(WORKING), encrypts, !encrypts};
                salts <= salts - 1'b1;
            end
        end
        if (state[WORKING] && done) state <= encrypts && !accepted ? only(LAUNCH) : only(RECORD);
        if (state[WORKING] && stuck) begin
            {state, refusal}          <= {only(DISCARD), REFUSAL_BAD_SETTINGS};
            {has_public, has_private} <= 2'b00;
        end

        if (state[CHECK] && take) state <= only(VERDICT);
        if (state[VERDICT] && settled) begin
            if (overrun) refusal <= REFUSAL_TOO_SHORT;
            else if (!finished) refusal <= REFUSAL_TOO_LONG;
            else if (!sound) refusal <= REFUSAL_BAD_CHECKSUM;
            else if (loads_key) {has_public, has_private} <= {1'b1, command == COMMAND_LOAD_PAIR};
            state <= only(DISCARD);
        end
        if (state[DISCARD] && finished) state <= only(CLOSE);
        if (state[CLOSE]) begin
            {state, close, restart} <= {only(HEADER), 2'b11};
            refused <= refusal != REFUSAL_NONE;
        end

        if (reset || forget_key) {has_public, has_private} <= 2'b00;
        if (reset) {state, restart, last_position} <= {only(HEADER), 1'b1, 10'd0};
    end
endmodule

`default_nettype wire
