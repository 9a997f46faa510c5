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
    // One flip-flop for each state.
    localparam integer IDLE    = 0,
                       LOAD    = 1,
                       SALT    = 2,
                       OPEN    = 3,
                       MASK    = 4,
                       INDICES = 5,
                       PRODUCT = 6,
                       VERDICT = 7,
                       RELEASE = 8,
                       REPORT  = 9;

    reg [REPORT:0] state;

    function [REPORT:0] only(input integer which);
        only = 1 << which;
    endfunction

    assign opening   = state[OPEN];
    assign seeding   = state[INDICES];
    assign releasing = state[RELEASE];

    reg [16:0] timer;
    reg [2:0]  pause;  // eight cycles, in which a short pipeline empties

    wire pausing = state[SALT] || state[VERDICT] || state[REPORT];
    wire paused  = &pause;

    always @(posedge clk) begin
        pause <= pausing ? pause + 1'b1 : 3'd0;

        if (state[IDLE] || mask_seeded) {timer, may_finish} <= 0;
        else begin
            timer      <= timer + 1'b1;
            may_finish <= may_finish || !decrypting || timer[15:0] == schedule;
        end

        release_row <= state[RELEASE] ? release_row + 1'b1 : 6'd0;
    end

    always @(posedge clk) begin
        {start_load, start_open, start_indices, start_mask, start_pass} <= 0;
        {report, done, stuck} <= 0;

        if (state[IDLE]) begin
            {decrypting, slot} <= {2{decrypt}};
            if (encrypt) state <= only(SALT);
            if (decrypt || load_public) {state, start_load, start_pass} <= {only(LOAD), 2'b11};
        end
        if (state[LOAD] && loaded) begin
            if (!decrypting) {state, done} <= {only(IDLE), 1'b1};
            else {state, start_open, start_mask, start_pass} <= {only(OPEN), 3'b111};
        end
        if (state[SALT] && paused) {state, start_indices} <= {only(INDICES), 1'b1};
        if (state[OPEN] && product_done) {state, start_pass, slot} <= {only(MASK), 2'b10};
        if (state[MASK] && mask_done) begin
            if (decrypting) {state, start_indices} <= {only(INDICES), 1'b1};
            else state <= only(VERDICT);
        end
        if (state[INDICES]) begin
            if (indices_done) {state, start_mask, start_pass} <= {only(PRODUCT), 2'b11};
            else if (timer[16]) {state, stuck} <= {only(IDLE), 1'b1};
        end
        if (state[PRODUCT] && product_done) begin
            if (decrypting) state <= only(VERDICT);
            else {state, start_pass} <= {only(MASK), 1'b1};
        end
        if (state[VERDICT] && paused) begin
            accepted <= checks_pass;
            if (decrypting) state <= only(RELEASE);
            else {state, report, done} <= {only(IDLE), 2'b11};
        end
        if (state[RELEASE] && release_row == last_row) state <= only(REPORT);
        if (state[REPORT] && paused) {state, report, done} <= {only(IDLE), 2'b11};

        if (reset) {state, accepted} <= {only(IDLE), 1'b0};
    end
endmodule

`default_nettype wire
