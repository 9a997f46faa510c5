// Moves a run of words: from the request, the store or the encoder's output; to any of the store,
// the response, a comparison and the sponge. If the run finishes a hash, it then pads, and squeezes
// into the store or through the sampler. One instruction at a time.
`default_nettype none

module mlkem_mover (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        start,
    input  wire [47:0] operands,
    output wire        done,

    input  wire        word_valid,    // these three: request_reader
    output reg         take,
    input  wire [63:0] word,

    output reg  [9:0]  read_address,  // in both memories
    input  wire [63:0] stored,
    input  wire [63:0] encoded,

    output reg         write,         // to the store
    output reg  [9:0]  write_address,
    output reg  [63:0] write_word,

    output reg         send,
    output reg  [63:0] moved,

    output wire        sampled,
    output wire [12:0] sampled_address,
    output wire [23:0] sampled_pair
);
    `include "mlkem_instructions.vh"

    localparam [7:0] SHA3_SUFFIX = 8'h06, SHAKE_SUFFIX = 8'h1f;  // with the padding's first bit

    reg [47:0] order;
    reg        begun;

    wire [1:0] source   = order[MOVE_SOURCE_BIT+:2];
    wire [2:0] hash     = order[MOVE_HASH_BIT+:3];
    wire [3:0] nonce    = order[MOVE_NONCE_BIT+:4];
    wire       absorbs  = order[MOVE_ABSORB_BIT];
    wire       compares = order[MOVE_COMPARE_BIT];
    wire       is_first = order[MOVE_FIRST_BIT];

    // Every message is whole words and then a tail: up to two bytes, and the suffix.
    reg [4:0]  rate;
    reg [23:0] tail;

    always @(posedge clk) begin
        if (start) order <= operands;
        begun <= start;

        case (hash)
            HASH_H:      {rate, tail} <= {5'd17, 16'd0, SHA3_SUFFIX};
            HASH_G:      {rate, tail} <= {5'd9, 16'd0, SHA3_SUFFIX};
            HASH_G_RANK: {rate, tail} <= {5'd9, 8'd0, SHA3_SUFFIX, 4'd0, nonce};
            HASH_J:      {rate, tail} <= {5'd17, 16'd0, SHAKE_SUFFIX};
            HASH_PRF:    {rate, tail} <= {5'd17, 8'd0, SHAKE_SUFFIX, 4'd0, nonce};
            default:     {rate, tail} <= {5'd21, SHAKE_SUFFIX, 6'd0, nonce[3:2], 6'd0, nonce[1:0]};
        endcase
    end

    // ---- Decide what happens to a word. Nothing after this can stall.

    localparam [2:0] IDLE    = 3'd0,
                     RECEIVE = 3'd1,
                     READ    = 3'd2,
                     TAIL    = 3'd3,
                     PAD     = 3'd4,
                     SQUEEZE = 3'd5,
                     SAMPLE  = 3'd6,
                     FINISH  = 3'd7;

    (* fsm_encoding = "one-hot" *) reg [2:0] state;

    reg  [7:0] to_move;
    reg  [4:0] to_squeeze;
    reg        last_move, last_squeeze, restart, samples, mismatch;
    wire       open, last_lane, sampler_room, sampler_full;

    wire reads    = state == READ && (open || !absorbs);
    wire pads     = (state == TAIL || state == PAD) && open;
    wire squeezes = state == SQUEEZE && open;
    wire draws    = state == SAMPLE && open && sampler_room;

    always @(posedge clk) begin
        take    <= state == RECEIVE && word_valid && !take && !reset;
        restart <= reset || (start && operands[MOVE_ABSORB_BIT] && operands[MOVE_FIRST_BIT]);
        samples <= hash == HASH_XOF;

        if (reads) read_address <= read_address + 1'b1;
        if (reads || take) begin
            to_move   <= to_move - 1'b1;
            last_move <= to_move == 2;
        end
        if (squeezes) begin
            to_squeeze   <= to_squeeze - 1'b1;
            last_squeeze <= to_squeeze == 2;
        end

        // Implicit rejection changes one bit of an address, and nothing else.
        if (begun) begin
            read_address <= order[MOVE_ADDRESS_BIT+:10]
                          | (source == SOURCE_CHOICE && mismatch ? REJECTION_OFFSET[9:0] : 10'd0);
            to_move      <= order[MOVE_COUNT_BIT+:8];
            to_squeeze   <= order[MOVE_OUTPUT_BIT+:5];
            last_move    <= 1'b0;
            last_squeeze <= 1'b0;
        end

        case (state)
            IDLE:    if (begun) state <= source == SOURCE_REQUEST ? RECEIVE : READ;
            RECEIVE: if (take && last_move) state <= FINISH;
            READ:    if (reads && last_move) state <= order[MOVE_FINISH_BIT] ? TAIL : FINISH;
            TAIL:    if (open) state <= !last_lane ? PAD : samples ? SAMPLE : SQUEEZE;
            PAD:     if (last_lane) state <= samples ? SAMPLE : SQUEEZE;
            SQUEEZE: if (open && last_squeeze) state <= FINISH;
            SAMPLE:  if (sampler_full) state <= FINISH;
            FINISH:  state <= IDLE;
        endcase
        if (reset) state <= IDLE;
    end

    // ---- Do it. A name's number is the cycles since the decision.

    wire        reads_3, tail_4, closes_4, squeezes_6, draws_6;
    reg         reads_4, absorbs_4, from_encoder, from_request, from_sponge, sampler_idle;
    reg  [63:0] lane_in;
    wire [63:0] lane_out;
    reg  [7:0]  differing;  // bytes
    integer     i;

    delay_line #(.CYCLES(3)) to_memories (.clk(clk), .reset(reset), .d(reads), .q(reads_3));
    delay_line #(.WIDTH(2), .CYCLES(4)) to_padding (
        .clk(clk), .reset(reset),
        .d({pads && state == TAIL, pads && last_lane}), .q({tail_4, closes_4})
    );
    delay_line #(.WIDTH(2), .CYCLES(6)) to_output (
        .clk(clk), .reset(reset), .d({squeezes, draws}), .q({squeezes_6, draws_6})
    );
    delay_line #(.CYCLES(5)) to_done (.clk(clk), .reset(reset), .d(state == FINISH), .q(done));

    always @(posedge clk) begin
        from_encoder <= source == SOURCE_ENCODED;
        from_request <= source == SOURCE_REQUEST;
        from_sponge  <= order[MOVE_FINISH_BIT];
        sampler_idle <= state != SAMPLE;

        moved     <= from_encoder ? encoded : stored;
        reads_4   <= reads_3;
        absorbs_4 <= reads_3 && absorbs;
        send      <= reads_3 && order[MOVE_SEND_BIT];
        for (i = 0; i < 8; i = i + 1) differing[i] <= stored[8*i+:8] != encoded[8*i+:8];

        lane_in <= (absorbs_4 ? moved : 64'd0) | {closes_4, 39'd0, tail_4 ? tail : 24'd0};

        if (reset || (begun && compares && is_first)) mismatch <= 1'b0;
        else if (reads_4 && compares) mismatch <= mismatch || differing != 0;

        write      <= take || squeezes_6 || (reads_4 && order[MOVE_STORE_BIT]);
        write_word <= from_request ? word : from_sponge ? lane_out : moved;
        if (begun) write_address <= order[MOVE_TO_BIT+:10];
        else if (write) write_address <= write_address + 1'b1;
    end

    keccak_sponge #(.LAG(5)) sponge (
        .clk(clk), .wipe(wipe), .restart(restart), .rate(rate), .open(open), .last_lane(last_lane),
        .exchange((reads && absorbs) || pads || squeezes || draws),
        .lane_in(lane_in), .lane_out(lane_out)
    );

    assign sampled_address[12:7] = order[MOVE_TO_BIT+:6];

    mlkem_sampler sampler (
        .clk(clk), .wipe(wipe), .idle(sampler_idle), .push(draws_6), .lane(lane_out),
        .room(sampler_room), .full(sampler_full),
        .write(sampled), .write_index(sampled_address[6:0]), .write_pair(sampled_pair)
    );
endmodule

`default_nettype wire
