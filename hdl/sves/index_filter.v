// Turns draws into the `weight` distinct indices of a ternary polynomial, the negative half first.
// A draw of `draw_limit` or more would bias the result and is dropped; the rest are taken mod N.
//
// Draws come at most every second cycle, from 64 cycles after `start`; an index follows by seven.
// The final index is kept back until `may_finish`, which is how a decryption hides their timing.
`default_nettype none

module index_filter (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire [10:0] n,
    input  wire [9:0]  weight,
    input  wire [13:0] draw_limit,  // at most 8 N
    input  wire        start,
    input  wire        may_finish,
    input  wire        draw_valid,
    input  wire [12:0] draw,
    output reg         index_valid,
    output reg  [10:0] index,
    output reg         index_negative,
    output reg         done         // pulse, with the final index
);
    function [12:0] reduced(input [12:0] value, input [12:0] by);
        reg [13:0] difference;
        begin
            difference = {1'b0, value} - {1'b0, by};
            reduced    = difference[13] ? value : difference[12:0];
        end
    endfunction

    reg [12:0] below_4n, below_2n;
    // verilator lint_off UNUSED
    reg [12:0] below_n;
    // verilator lint_on UNUSED
    reg [3:0]  valid;  // a bit for each stage

    always @(posedge clk) begin
        valid    <= reset || start ? 4'd0 : {valid[2:0], draw_valid && {1'b0, draw} < draw_limit};
        below_4n <= reduced(draw, {n, 2'd0});
        below_2n <= reduced(below_4n, {1'b0, n, 1'b0});
        below_n  <= reduced(below_2n, {2'd0, n});
    end

    // A bit for each index that has been drawn. A row is read in one cycle and rewritten in the
    // next, before the following draw can ask for it.
    (* ram_style = "distributed" *)
    reg [31:0] memory[0:63];

    reg [31:0] row, mark;
    reg [5:0]  row_number;
    reg [10:0] looked_up, candidate;
    reg        sweeping, rewriting, fresh;

    initial row_number = 0;

    wire sweeping_next = wipe || start || (sweeping && !(&row_number));

    always @(posedge clk) begin
        sweeping     <= sweeping_next && (wipe || !reset);
        rewriting    <= sweeping_next || valid[2];
        row          <= sweeping_next ? 32'd0 : memory[below_n[10:5]];
        mark         <= sweeping_next ? 32'd0 : 32'd1 << below_n[4:0];
        row_number   <= start ? 6'd0 : sweeping ? row_number + 1'b1
                      : valid[2] ? below_n[10:5] : 6'd0;
        if (rewriting) memory[row_number] <= row | mark;

        looked_up <= below_n[10:0];
        candidate <= looked_up;
        fresh     <= valid[3] && !row[looked_up[4:0]] && !start;
    end

    reg [9:0] left;
    reg       collecting, holding, at_final, negative;

    always @(posedge clk) begin
        at_final    <= left == 1;
        negative    <= left > {1'b0, weight[9:1]};
        done        <= holding && may_finish;
        index_valid <= (fresh && collecting && !at_final) || (holding && may_finish);

        if (may_finish) holding <= 1'b0;
        if (fresh && collecting) begin
            index_negative <= negative;
            index          <= candidate;
            left           <= left - 1'b1;
            collecting     <= !at_final;
            holding        <= at_final;
        end
        if (start || reset) begin
            index_valid    <= 0;
            index_negative <= 0;
            index          <= 0;
            done           <= 0;
            holding        <= 0;
            left           <= weight;
            collecting     <= !reset;
        end
    end
endmodule

`default_nettype wire
