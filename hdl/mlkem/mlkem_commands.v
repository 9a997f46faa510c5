// Walks through a request packet: checks its header, runs a program for each record, and closes one
// response, however malformed the request. A key can be used only once the whole of its packet has
// proved sound.
`default_nettype none

module mlkem_commands (
    input  wire        clk,
    input  wire        reset,

    output reg         restart,  // down to `sound`: request_reader
    input  wire        word_valid,
    output reg         take,
    input  wire [63:0] word,
    input  wire        finished,
    input  wire        overrun,
    input  wire        sound,

    output reg         run,      // these four: mlkem_sequencer
    output reg  [2:0]  command,
    output reg  [2:0]  rank,
    input  wire        ran,

    output reg         close,    // these two: response_queue
    output reg  [7:0]  refusal,
    output reg         refused   // pulse
);
    `include "trailer.vh"
    `include "mlkem_packets.vh"

    localparam [63:0] FIELDS = 64'h7 << MLKEM_COMMAND_BIT | 64'h7 << MLKEM_RANK_BIT
                             | 64'hffff << MLKEM_RECORDS_BIT;
    localparam [63:0] BARE_HEADER = {48'd0, MLKEM_MAGIC} << MLKEM_MAGIC_BIT;

    localparam [2:0] HEADER  = 3'd0,
                     DECIDE  = 3'd1,
                     RECORD  = 3'd2,
                     WORKING = 3'd3,
                     CHECK   = 3'd4,  // the check word
                     VERDICT = 3'd5,
                     DISCARD = 3'd6,  // whatever is left of the packet
                     CLOSE   = 3'd7;

    (* fsm_encoding = "one-hot" *) reg [2:0] state;

    reg [15:0] records;
    reg [2:0]  public_rank, private_rank;  // of the loaded keys, or 0
    reg [3:0]  framed;                     // each lane of the header, apart from its fields
    reg        loads_public, loads_private, no_records, one_record, well_formed, lacks_key;
    reg [2:0]  took;                       // `take`, one to three cycles ago
    integer    i;

    wire settled = !take && took == 0;

    always @(posedge clk) begin
        take <= word_valid && !take && !restart && !reset
             && (state == HEADER || state == CHECK || (state == DISCARD && !finished));
        took <= {took[1:0], take};

        loads_public  <= command == MLKEM_LOAD_PUBLIC;
        loads_private <= command == MLKEM_LOAD_PRIVATE;
        no_records    <= records == 0;
        one_record    <= records == 1;
        well_formed   <= &framed && command <= MLKEM_DECAPSULATE && rank >= 2 && rank <= 4
                      && (one_record || !(loads_public || loads_private));
        lacks_key     <= (command == MLKEM_ENCAPSULATE && rank != public_rank)
                      || (command == MLKEM_DECAPSULATE && rank != private_rank);
    end

    always @(posedge clk) begin
        run     <= 1'b0;
        close   <= 1'b0;
        restart <= 1'b0;
        refused <= 1'b0;

        case (state)
            HEADER: begin
                command <= word[MLKEM_COMMAND_BIT+:3];
                rank    <= word[MLKEM_RANK_BIT+:3];
                records <= word[MLKEM_RECORDS_BIT+:16];
                for (i = 0; i < 4; i = i + 1)
                    framed[i] <= (word[16*i+:16] & ~FIELDS[16*i+:16]) == BARE_HEADER[16*i+:16];
                if (take) state <= DECIDE;
            end
            DECIDE: if (settled) begin
                refusal <= !well_formed ? REFUSAL_BAD_HEADER
                         : lacks_key ? REFUSAL_NO_KEY : REFUSAL_NONE;
                state   <= well_formed && !lacks_key ? RECORD : DISCARD;
            end
            RECORD: begin
                if (loads_public) public_rank <= 0;
                if (loads_private) private_rank <= 0;
                records <= records - 1'b1;
                run     <= !no_records && !overrun;
                state   <= no_records || overrun ? CHECK : WORKING;
            end
            WORKING: if (ran) state <= RECORD;
            CHECK: if (take) state <= VERDICT;
            VERDICT: if (settled) begin
                if (overrun) refusal <= REFUSAL_TOO_SHORT;
                else if (!finished) refusal <= REFUSAL_TOO_LONG;
                else if (!sound) refusal <= REFUSAL_BAD_CHECKSUM;
                else if (loads_public) public_rank <= rank;
                else if (loads_private) private_rank <= rank;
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

        if (reset) begin
            public_rank  <= 0;
            private_rank <= 0;
            restart      <= 1'b1;
            state        <= HEADER;
        end
    end
endmodule

`default_nettype wire
