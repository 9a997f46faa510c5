// Walks through a request packet: vets each operation while the one before it runs, starts it, and
// closes one response for each request, however malformed. A register can be read only once it has
// been written. A reset, a refusal or another number of limbs empties them all.
`default_nettype none

module rsa_commands #(
    parameter integer M = 64  // bits in a limb
) (
    input  wire        clk,
    input  wire        reset,

    output reg         restart,   // down to `sound`: request_reader
    input  wire        word_valid,
    output reg         take,
    input  wire [63:0] word,
    input  wire        finished,
    input  wire        overrun,
    input  wire        sound,

    output reg  [7:0]  limbs,
    output reg         start,     // pulse: an operation on these four registers,
    output reg  [5:0]  target,
    output reg  [5:0]  a,
    output reg  [5:0]  b,
    output reg  [5:0]  modulus,
    output reg         multiply,  // and with it one of these, unless it is a load
    output reg         store,
    input  wire        ready,
    input  wire        draining,  // a result is still on its way, and a load would cross it

    output reg         load,      // `word` is the target's next limb
    output reg         load_first,

    input  wire        room,      // these three: response_queue
    output reg         close,
    output reg  [7:0]  refusal,
    output reg         refused    // pulse
);
    `include "trailer.vh"
    `include "rsa_packets.vh"

    localparam integer MAX_LIMBS = RSA_MAX_BITS / M + 1;

    localparam [3:0] HEADER  = 4'd0,
                     DECIDE  = 4'd1,
                     NEXT    = 4'd2,   // for each operation:
                     FETCH   = 4'd3,   // its word,
                     VET     = 4'd4,
                     ISSUE   = 4'd5,   // a wait for the one before,
                     LIMBS   = 4'd6,   // and the number, if it is a load
                     CHECK   = 4'd7,   // the check word
                     VERDICT = 4'd8,
                     DISCARD = 4'd9,   // whatever is left of the packet
                     FLUSH   = 4'd10,  // a store's last limb reaches the queue
                     CLOSE   = 4'd11;

    (* fsm_encoding = "one-hot" *) reg [3:0] state;

    reg [2:0] took;  // `take`, one to three cycles ago

    wire settled = !take && took == 0;

    always @(posedge clk) begin
        take <= word_valid && !take && !restart && !reset
             && (state == HEADER || state == FETCH || state == LIMBS || state == CHECK
                 || (state == DISCARD && !finished));
        took <= {took[1:0], take};
    end

    // The header.
    reg [15:0] operations;
    reg [7:0]  asked_limbs;
    reg        is_header, limbs_fit, same_limbs, none_left;

    always @(posedge clk) begin
        if (state == HEADER) begin
            operations  <= word[RSA_OPERATIONS_BIT+:16];
            asked_limbs <= word[RSA_LIMBS_BIT+:8];
            is_header   <= word[RSA_MAGIC_BIT+:16] == RSA_MAGIC
                        && word[RSA_LIMBS_BIT+8+:8] == 0 && word[RSA_LIMBS_BIT-1:0] == 0;
        end else if (took[0] && state == VET) begin
            operations <= operations - 1'b1;
        end
        limbs_fit  <= asked_limbs >= 8'd2 && asked_limbs <= MAX_LIMBS[7:0];
        same_limbs <= asked_limbs == limbs;
        none_left  <= operations == 0;
    end

    // An operation.
    reg [1:0]               code;
    reg [RSA_REGISTERS-1:0] filled;
    reg                     no_stray_bits, in_range, has_a, has_b, has_modulus, has_operands;
    reg                     forget;

    localparam [63:0] FIELDS = 64'h03 << RSA_CODE_BIT | 64'h3f << RSA_TARGET_BIT
                             | 64'h3f << RSA_A_BIT | 64'h3f << RSA_B_BIT
                             | 64'h3f << RSA_MODULUS_BIT;
    localparam [5:0]  COUNT  = RSA_REGISTERS[5:0];

    wire [63:0] readable = {{64 - RSA_REGISTERS{1'b0}}, filled};

    always @(posedge clk) begin
        if (state == FETCH || reset) begin
            code          <= word[RSA_CODE_BIT+:2];
            target        <= word[RSA_TARGET_BIT+:6];
            a             <= word[RSA_A_BIT+:6];
            b             <= word[RSA_B_BIT+:6];
            modulus       <= word[RSA_MODULUS_BIT+:6];
            no_stray_bits <= (word & ~FIELDS) == 0;
        end
        in_range     <= code != 0 && target < COUNT && a < COUNT && b < COUNT && modulus < COUNT;
        has_a        <= readable[a];
        has_b        <= readable[b];
        has_modulus  <= readable[modulus];
        has_operands <= code == RSA_LOAD
                     || (has_a && (code == RSA_STORE || (has_b && has_modulus)));

        if (forget) filled <= 0;
        else if (start && !store) filled <= filled | {{RSA_REGISTERS - 1{1'b0}}, 1'b1} << target;
    end

    // A load. Its words take three cycles each, and each lasts a cycle beyond its `take`.
    reg [7:0] limbs_left;
    reg       at_first_limb, at_last_limb;

    always @(posedge clk) begin
        if (state != LIMBS) limbs_left <= limbs;
        else if (take) limbs_left <= limbs_left - 1'b1;
        at_first_limb <= limbs_left == limbs;
        at_last_limb  <= limbs_left == 1;
        load          <= take && state == LIMBS;
        load_first    <= at_first_limb;
    end

    wire may_start = ready && (code == RSA_LOAD ? !draining : code == RSA_MULTIPLY || room);

    always @(posedge clk) begin
        start    <= 1'b0;
        multiply <= 1'b0;
        store    <= 1'b0;
        forget   <= 1'b0;
        close    <= 1'b0;
        restart  <= 1'b0;
        refused  <= 1'b0;

        case (state)
            HEADER: if (take) begin
                refusal <= REFUSAL_NONE;
                state   <= DECIDE;
            end
            DECIDE: if (settled) begin
                if (is_header && limbs_fit) begin
                    limbs  <= asked_limbs;
                    forget <= !same_limbs;
                    state  <= NEXT;
                end else begin
                    refusal <= REFUSAL_BAD_HEADER;
                    state   <= DISCARD;
                end
            end

            NEXT:  state <= none_left ? CHECK : FETCH;
            FETCH: if (take) state <= VET;
            VET: if (settled) begin
                state <= DISCARD;
                if (finished) refusal <= REFUSAL_TOO_SHORT;
                else if (!no_stray_bits || !in_range) refusal <= REFUSAL_BAD_OPERATION;
                else if (!has_operands) refusal <= REFUSAL_NO_OPERAND;
                else state <= ISSUE;
            end
            ISSUE: if (may_start) begin
                start    <= 1'b1;
                multiply <= code == RSA_MULTIPLY;
                store    <= code == RSA_STORE;
                state    <= code == RSA_LOAD ? LIMBS : NEXT;
            end
            LIMBS: if (take && at_last_limb) state <= NEXT;

            // The end of every packet.
            CHECK: if (take) state <= VERDICT;
            VERDICT: if (settled) begin
                if (overrun) refusal <= REFUSAL_TOO_SHORT;
                else if (!finished) refusal <= REFUSAL_TOO_LONG;
                else if (!sound) refusal <= REFUSAL_BAD_CHECKSUM;
                state <= DISCARD;
            end
            DISCARD: if (finished && ready) state <= FLUSH;
            FLUSH:   state <= CLOSE;
            CLOSE: begin
                close   <= 1'b1;
                restart <= 1'b1;
                refused <= refusal != REFUSAL_NONE;
                forget  <= refusal != REFUSAL_NONE;
                state   <= HEADER;
            end
            default: state <= HEADER;
        endcase

        if (reset) begin
            limbs   <= 8'd2;
            refusal <= REFUSAL_NONE;
            forget  <= 1'b1;
            restart <= 1'b1;
            state   <= HEADER;
        end
    end
endmodule

`default_nettype wire
