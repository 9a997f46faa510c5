// Walks through a request: sets the ring from its header, starts each instruction, and closes one
// response for each request, however malformed. The next instruction is decoded while one runs.
// Instructions run before the check word arrives, so a refusal empties every slot.
`default_nettype none

module ntt_commands (
    input  wire        clk,
    input  wire        reset,

    output reg         restart,     // down to `sound`: ntt_request_reader
    output reg         fetch_word,
    output reg         fetch_polynomial,
    input  wire        fetched,
    input  wire [63:0] word,
    input  wire        finished,
    input  wire        overrun,
    input  wire        sound,

    output reg  [1:0]  modulus,     // the ring
    output wire [9:0]  last_index,

    output wire [3:0]  operation,   // these six: ntt_decoder
    output wire [4:0]  target,
    output wire [4:0]  a,
    output wire [4:0]  b,
    output wire [4:0]  c,
    output wire [3:0]  bits,

    output reg         start,       // these three: ntt_core
    input  wire        idle,
    input  wire        readable,
    output reg         store,       // pulse, answered by `stored`
    input  wire        stored,

    input  wire        room,        // these three: response_queue
    output reg         close,
    output reg  [7:0]  refusal,
    output reg         refused      // pulse
);
    `include "trailer.vh"
    `include "ntt_packets.vh"
    `include "ntt_moduli.vh"

    localparam [3:0] BEGIN    = 4'd0,
                     HEADER   = 4'd1,
                     RING     = 4'd2,
                     FETCH    = 4'd3,   // for each instruction
                     DECODE   = 4'd4,
                     JUDGE    = 4'd5,
                     DISPATCH = 4'd6,
                     LAUNCH   = 4'd7,   // wait for the core
                     LOADING  = 4'd8,
                     OFFER    = 4'd9,   // wait for the result, and for room in the response
                     STORING  = 4'd10,
                     CHECK    = 4'd11,  // the check word
                     VERDICT  = 4'd12,
                     DISCARD  = 4'd13,  // whatever is left of the packet
                     SKIP     = 4'd14,
                     CLOSE    = 4'd15;

    (* fsm_encoding = "one-hot" *) reg [3:0] state;

    // ---- The word before, read as a header

    wire [15:0] n = word[NTT_N_BIT+:16], q = word[NTT_Q_BIT+:16];

    reg       has_magic;
    reg [2:0] n_is, q_is;  // one-hot, rising

    wire [1:0] new_size    = n_is[2:1];
    wire [1:0] new_modulus = q_is[2] ? MODULUS_12289 : q_is[1] ? MODULUS_7681 : MODULUS_3329;
    wire       is_ring     = has_magic && (q_is[2] ? n_is != 0 : q_is != 0 && n_is[0]);

    always @(posedge clk) begin
        has_magic <= word[63:32] == {NTT_MAGIC, 16'd0};
        n_is      <= {n == 16'd1024, n == 16'd512, n == 16'd256};
        q_is      <= {q == 16'd12289, q == 16'd7681, q == 16'd3329};
    end

    // ---- Instructions

    reg [1:0] size;  // log2(n / 256)
    reg       empty_all, at_end, loads, only_stores, compresses;
    reg [1:0] was_fetched;
    wire      malformed, lacks_operand;

    assign last_index = {size[1], size != 0, 8'hff};

    ntt_decoder decoder (
        .clk(clk), .capture(state == FETCH || restart), .word(word),
        .pairs(modulus == MODULUS_3329), .size(size), .fill_target(start), .empty_all(empty_all),
        .operation(operation), .target(target), .a(a), .b(b), .c(c), .bits(bits),
        .malformed(malformed), .lacks_operand(lacks_operand)
    );

    always @(posedge clk) begin
        at_end      <= operation == NTT_END;
        loads       <= operation == NTT_LOAD;
        only_stores <= operation == NTT_STORE || operation == NTT_PACK;
        compresses  <= operation == NTT_COMPRESS;
        was_fetched <= {was_fetched[0], fetched};
    end

    always @(posedge clk) begin
        restart          <= 1'b0;
        fetch_word       <= 1'b0;
        fetch_polynomial <= 1'b0;
        start            <= 1'b0;
        store            <= 1'b0;
        close            <= 1'b0;
        refused          <= 1'b0;
        empty_all        <= 1'b0;

        case (state)
            BEGIN: begin
                fetch_word <= 1'b1;
                state      <= HEADER;
            end
            HEADER: if (fetched) state <= RING;
            RING: begin
                modulus    <= new_modulus;
                size       <= new_size;
                empty_all  <= new_modulus != modulus || new_size != size;
                refusal    <= is_ring ? REFUSAL_NONE : REFUSAL_BAD_HEADER;
                fetch_word <= is_ring;
                state      <= is_ring ? FETCH : DISCARD;
            end

            FETCH:  if (fetched) state <= DECODE;
            DECODE: state <= JUDGE;
            JUDGE:  state <= DISPATCH;
            DISPATCH: if (malformed || lacks_operand) begin
                refusal <= malformed ? REFUSAL_BAD_INSTRUCTION : REFUSAL_EMPTY_SLOT;
                state   <= DISCARD;
            end else begin
                fetch_word <= at_end;
                state      <= at_end ? CHECK : only_stores ? OFFER : LAUNCH;
            end
            LAUNCH: if (idle) begin
                start            <= 1'b1;
                fetch_polynomial <= loads;
                fetch_word       <= !loads && !compresses;
                state            <= loads ? LOADING : compresses ? OFFER : FETCH;
            end
            LOADING: if (fetched) begin
                fetch_word <= 1'b1;
                state      <= FETCH;
            end
            OFFER: if (readable && room && !start) begin
                store <= 1'b1;
                state <= STORING;
            end
            STORING: if (stored) begin
                fetch_word <= 1'b1;
                state      <= FETCH;
            end

            // The end of every packet.
            CHECK: if (was_fetched[1]) state <= VERDICT;
            VERDICT: begin
                if (overrun) refusal <= REFUSAL_TOO_SHORT;
                else if (!finished) refusal <= REFUSAL_TOO_LONG;
                else if (!sound) refusal <= REFUSAL_BAD_CHECKSUM;
                state <= DISCARD;
            end
            DISCARD: begin
                fetch_word <= !finished;
                state      <= finished ? CLOSE : SKIP;
            end
            SKIP: if (fetched) state <= DISCARD;
            CLOSE: if (idle) begin
                close     <= 1'b1;
                restart   <= 1'b1;
                refused   <= refusal != REFUSAL_NONE;
                empty_all <= refusal != REFUSAL_NONE;
                state     <= BEGIN;
            end
        endcase

        if (reset) begin
            restart   <= 1'b1;
            empty_all <= 1'b1;
            modulus   <= MODULUS_3329;
            size      <= 2'd0;
            state     <= BEGIN;
        end
    end
endmodule

`default_nettype wire
