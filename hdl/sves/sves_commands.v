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
    // verilator lint_off UNUSED
    input  wire [63:0] word,
    // verilator lint_on UNUSED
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
    `include "trailer.vh"
    `include "sves_packets.vh"

    localparam [3:0] HEADER   = 4'd0,
                     DECIDE   = 4'd1,
                     SETTINGS = 4'd2,   // a key: its parameter set,
                     STORE    = 4'd3,   // the message store,
                     VALIDATE = 4'd4,
                     PUBLIC   = 4'd5,   // h,
                     PRIVATE  = 4'd6,   // and t
                     SALTS    = 4'd7,   // a batch: its salts, then for each record
                     RECORD   = 4'd8,
                     MESSAGE  = 4'd9,   // the message, if it is to be encrypted,
                     LAUNCH   = 4'd10,  // a wait for room in the response,
                     WORKING  = 4'd11,  // and a run of the scheme
                     CHECK    = 4'd12,  // the check word
                     VERDICT  = 4'd13,
                     DISCARD  = 4'd14,  // whatever is left of the packet
                     CLOSE    = 4'd15;

    (* fsm_encoding = "one-hot" *) reg [3:0] state;

    reg [1:0]  command;
    reg [15:0] records;
    reg [8:0]  salts;
    reg        well_formed, has_public, has_private;
    reg        no_records, no_salts;
    reg [9:0]  last_position;
    reg        at_last;
    reg [2:0]  took;  // `take`, one to three cycles ago

    wire loads_pair = command == COMMAND_LOAD_PAIR;
    wire loads_key  = command == COMMAND_LOAD_PUBLIC || loads_pair;
    wire encrypts   = command == COMMAND_ENCRYPT;
    wire lacks_key  = encrypts ? !has_public : !has_private;
    wire copying    = state == SETTINGS || state == STORE || state == PRIVATE || state == SALTS
                   || state == MESSAGE;
    wire copied     = take && at_last;
    wire settled    = !take && took == 0;

    assign write_setting = take && state == SETTINGS;
    assign write_store   = take && (state == STORE || state == MESSAGE);
    assign write_term    = take && state == PRIVATE;
    assign write_salt    = take && state == SALTS;

    always @(posedge clk) begin
        take <= word_valid && !take && !restart
             && (copying || state == HEADER || state == CHECK || (state == DISCARD && !finished));
        took <= {took[1:0], take};

        if (!copying || copied) position <= 0;
        else if (take) position <= position + 1'b1;

        at_last    <= position == last_position;
        no_records <= records == 0;
        no_salts   <= salts == 0;
        if (reset) take <= 1'b0;
    end

    always @(posedge clk) begin
        load_public <= 1'b0;
        encrypt     <= 1'b0;
        decrypt     <= 1'b0;
        close       <= 1'b0;
        restart     <= 1'b0;
        refused     <= 1'b0;

        case (state)
            HEADER: begin
                command     <= word[SVES_COMMAND_BIT+:2];
                records     <= word[SVES_RECORDS_BIT+:16];
                salts       <= word[SVES_SALTS_BIT+:9];
                well_formed <= word[SVES_COMMAND_BIT+2+:14] == 0
                            && word[SVES_SALTS_BIT+:16] <= SVES_MAX_SALTS[15:0];
                if (take) begin
                    refusal <= REFUSAL_NONE;
                    state   <= DECIDE;
                end
            end
            DECIDE: if (settled) begin
                if (!well_formed) begin
                    refusal <= REFUSAL_BAD_HEADER;
                    state   <= DISCARD;
                end else if (loads_key) begin
                    has_public    <= 1'b0;
                    has_private   <= 1'b0;
                    last_position <= 10'd1;
                    state         <= SETTINGS;
                end else if (lacks_key) begin
                    refusal <= REFUSAL_NO_KEY;
                    state   <= DISCARD;
                end else begin
                    last_position <= {salts[7:0] - 8'd1, 2'b11};
                    state         <= encrypts && !no_salts ? SALTS : RECORD;
                end
            end

            // A key. It fills the whole message store, so nothing of the last key's messages stays.
            SETTINGS: if (copied) begin
                last_position <= SVES_STORE_WORDS[9:0] - 10'd1;
                state         <= STORE;
            end
            STORE: if (copied) state <= VALIDATE;
            VALIDATE: if (usable) begin
                load_public <= 1'b1;
                state       <= PUBLIC;
            end else begin
                refusal <= REFUSAL_BAD_SETTINGS;
                state   <= DISCARD;
            end
            PUBLIC: if (done) begin
                last_position <= weight - 1'b1;
                state         <= loads_pair ? PRIVATE : CHECK;
            end
            PRIVATE: if (copied) state <= CHECK;

            // A batch. A message is tried with one salt after another, while there are any.
            SALTS: if (copied) state <= RECORD;
            RECORD: begin
                records       <= records - 1'b1;
                last_position <= {4'd0, last_row};
                state         <= no_records || overrun ? CHECK : encrypts ? MESSAGE : LAUNCH;
            end
            MESSAGE: if (copied) state <= LAUNCH;
            LAUNCH: if (encrypts && no_salts) begin
                state <= RECORD;
            end else if (room) begin
                encrypt <= encrypts;
                decrypt <= !encrypts;
                salts   <= salts - 1'b1;
                state   <= WORKING;
            end
            WORKING: if (stuck) begin
                has_public  <= 1'b0;
                has_private <= 1'b0;
                refusal     <= REFUSAL_BAD_SETTINGS;
                state       <= DISCARD;
            end else if (done) begin
                state <= encrypts && !accepted ? LAUNCH : RECORD;
            end

            // The end of every packet.
            CHECK: if (take) state <= VERDICT;
            VERDICT: if (settled) begin
                if (overrun) refusal <= REFUSAL_TOO_SHORT;
                else if (!finished) refusal <= REFUSAL_TOO_LONG;
                else if (!sound) refusal <= REFUSAL_BAD_CHECKSUM;
                else if (loads_key) begin
                    has_public  <= 1'b1;
                    has_private <= loads_pair;
                end
                state <= DISCARD;
            end
            DISCARD: if (finished) state <= CLOSE;
            CLOSE: begin
                close   <= 1'b1;
                restart <= 1'b1;
                refused <= refusal != REFUSAL_NONE;
                state   <= HEADER;
            end
        endcase

        if (reset || forget_key) begin
            has_public  <= 0;
            has_private <= 0;
        end
        if (reset) begin
            restart       <= 1'b1;
            last_position <= 10'd0;
            state         <= HEADER;
        end
    end
endmodule

`default_nettype wire
