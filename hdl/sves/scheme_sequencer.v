// The order of the scheme's steps, and its verdict.
//
//   encrypt   SALT  INDICES  PRODUCT (r * h)  MASK  VERDICT
//   decrypt   LOAD  OPEN (t * e)  MASK  INDICES  PRODUCT (r * h)  VERDICT  RELEASE
//
// No step of a decryption is skipped when a check fails. Only MASK and INDICES take a time that
// depends on data, and together they are stretched to `schedule` cycles from `mask_seeded`.
// Settings under which the indices never come are given up after 65,536 cycles, with `stuck`.
`default_nettype none

module scheme_sequencer (
    input  wire        clk,
    input  wire        reset,
    input  wire [15:0] schedule,
    input  wire [5:0]  last_row,

    input  wire        load_public,      // pulses
    input  wire        encrypt,
    input  wire        decrypt,
    output reg         done,             // pulse
    output reg         accepted,
    output reg         stuck,            // pulse

    output reg         decrypting,
    output reg         slot,             // 0 for h, 1 for the ciphertext
    output wire        opening,          // steps under way
    output wire        seeding,
    output wire        releasing,
    output reg         start_load,       // pulses that begin steps
    output reg         start_open,
    output reg         start_indices,
    output reg         start_mask,
    output reg         start_pass,       // over the coefficients
    output reg         may_finish,
    output reg  [5:0]  release_row,
    output reg         report,           // pulse: the record's status word is due

    input  wire        loaded,           // pulses that end steps
    input  wire        indices_done,
    input  wire        product_done,
    input  wire        mask_seeded,
    input  wire        mask_done,
    input  wire        checks_pass       // up to eight cycles after the last step
);
    localparam [3:0] IDLE    = 4'd0,
                     LOAD    = 4'd1,  // h or the ciphertext enters the multiplier
                     SALT    = 4'd2,  // a salt moves from the pool to the message
                     OPEN    = 4'd3,  // t * e, and the hash of the blinding value that it yields
                     MASK    = 4'd4,  // the mask is put on the message, or taken off
                     INDICES = 4'd5,  // r is drawn from the hash of the message
                     PRODUCT = 4'd6,  // r * h
                     VERDICT = 4'd7,
                     RELEASE = 4'd8,  // the message leaves, or zeros in its place
                     REPORT  = 4'd9;

    (* fsm_encoding = "one-hot" *) reg [3:0] state;

    assign opening   = state == OPEN;
    assign seeding   = state == INDICES;
    assign releasing = state == RELEASE;

    reg [16:0] timer;
    reg [2:0]  pause;  // eight cycles, in which a short pipeline empties

    wire pausing   = state == SALT || state == VERDICT || state == REPORT;
    wire paused    = &pause;
    wire timed_out = timer[16];

    always @(posedge clk) begin
        pause       <= pausing ? pause + 1'b1 : 3'd0;
        release_row <= releasing ? release_row + 1'b1 : 6'd0;

        if (state == IDLE || mask_seeded) begin
            timer      <= 17'd0;
            may_finish <= 1'b0;
        end else begin
            timer      <= timer + 1'b1;
            may_finish <= may_finish || !decrypting || timer[15:0] == schedule;
        end
    end

    always @(posedge clk) begin
        start_load    <= 1'b0;
        start_open    <= 1'b0;
        start_indices <= 1'b0;
        start_mask    <= 1'b0;
        start_pass    <= 1'b0;
        report        <= 1'b0;
        done          <= 1'b0;
        stuck         <= 1'b0;

        case (state)
            IDLE: begin
                decrypting <= decrypt;
                slot       <= decrypt;
                if (decrypt || load_public) begin
                    start_load <= 1'b1;
                    start_pass <= 1'b1;
                    state      <= LOAD;
                end else if (encrypt) begin
                    state <= SALT;
                end
            end
            LOAD: if (loaded && decrypting) begin
                start_open <= 1'b1;
                start_mask <= 1'b1;
                start_pass <= 1'b1;
                state      <= OPEN;
            end else if (loaded) begin
                done  <= 1'b1;
                state <= IDLE;
            end
            SALT: if (paused) begin
                start_indices <= 1'b1;
                state         <= INDICES;
            end
            OPEN: if (product_done) begin
                slot       <= 1'b0;
                start_pass <= 1'b1;
                state      <= MASK;
            end
            MASK: if (mask_done) begin
                start_indices <= decrypting;
                state         <= decrypting ? INDICES : VERDICT;
            end
            INDICES: if (indices_done) begin
                start_mask <= 1'b1;
                start_pass <= 1'b1;
                state      <= PRODUCT;
            end else if (timed_out) begin
                stuck <= 1'b1;
                state <= IDLE;
            end
            PRODUCT: if (product_done) begin
                start_pass <= !decrypting;
                state      <= decrypting ? VERDICT : MASK;
            end
            VERDICT: if (paused) begin
                accepted <= checks_pass;
                report   <= !decrypting;
                done     <= !decrypting;
                state    <= decrypting ? RELEASE : IDLE;
            end
            RELEASE: if (release_row == last_row) state <= REPORT;
            REPORT: if (paused) begin
                report <= 1'b1;
                done   <= 1'b1;
                state  <= IDLE;
            end
            default: state <= IDLE;
        endcase

        if (reset) begin
            accepted <= 1'b0;
            state    <= IDLE;
        end
    end
endmodule

`default_nettype wire
