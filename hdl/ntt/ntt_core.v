// The slots and the M butterflies that work on them. It runs one instruction at a time, and never
// stalls. Counted from the cycle in which the sequencer shows a step:
//
//      4   x and y have been read        21   the results leave the butterflies
//      5   w has been chosen             25   they can be read
//
// The slots are kept three times over, so that x, y and w each have a port. Only products need w's,
// so a store can borrow it while a transform's last pass is still under way.
`default_nettype none

module ntt_core #(
    parameter integer M = 4  // butterflies
) (
    input  wire            clk,
    input  wire            reset,
    input  wire            wipe,
    input  wire [1:0]      modulus,
    input  wire [9:0]      last_index,

    input  wire            start,        // down to `row_valid`: ntt_sequencer
    input  wire [3:0]      operation,
    input  wire [4:0]      target,
    input  wire [4:0]      a,
    input  wire [4:0]      b,
    input  wire [4:0]      c,
    input  wire [3:0]      bits,
    input  wire            row_valid,
    input  wire [16*M-1:0] loaded_row,
    output reg             idle,         // these two fall in the cycle after `start`
    output reg             readable,     // in rising order, from three cycles on

    input  wire            storing,
    input  wire [4:0]      store_slot,
    input  wire [9:0]      store_index,
    output wire [14*M-1:0] stored_row    // four cycles later
);
    `include "ntt_moduli.vh"
    `include "ntt_factors.vh"

    localparam integer ADDRESS_BITS = 12 - $clog2(M), TO_WRITER = 20;

    wire        inverse, read_x, read_y, x_is_upper, y_is_upper, w_is_upper;
    wire        write_lower, write_upper, sum_is_upper, releases, ends;
    wire [1:0]  w_source;
    wire [4:0]  x_slot, y_slot, w_slot, write_slot;
    wire [9:0]  index, distance;
    wire [11:0] scale;

    ntt_sequencer #(.M(M)) sequencer (
        .clk(clk), .reset(reset), .pairs(modulus == MODULUS_3329), .last_index(last_index),
        .start(start), .operation(operation), .target(target), .a(a), .b(b), .c(c), .bits(bits),
        .row_valid(row_valid), .inverse(inverse), .scale(scale), .index(index), .distance(distance),
        .read_x(read_x), .read_y(read_y), .w_source(w_source),
        .x_slot(x_slot), .y_slot(y_slot), .w_slot(w_slot), .write_slot(write_slot),
        .x_is_upper(x_is_upper), .y_is_upper(y_is_upper), .w_is_upper(w_is_upper),
        .write_lower(write_lower), .write_upper(write_upper), .sum_is_upper(sum_is_upper),
        .releases(releases), .ends(ends)
    );

    // ---- Operands

    wire [2*M-1:0]              writes;
    wire [2*M*ADDRESS_BITS-1:0] write_addresses;
    wire [2*M*14-1:0]           write_data;
    wire [14*M-1:0]             xs, ys, twiddles;
    wire [16*M-1:0]             arriving_row;
    wire [9:0]                  upper_index = index | distance;
    wire [1:0]                  factor;

    ntt_slot_reader #(.M(M), .BLANK(14'd0)) x_port (
        .clk(clk), .writes(writes), .write_addresses(write_addresses), .write_data(write_data),
        .read(read_x), .slot(x_slot), .index(x_is_upper ? upper_index : index),
        .near(distance[1:0]), .coefficients(xs)
    );

    ntt_slot_reader #(.M(M), .BLANK(14'd1)) y_port (
        .clk(clk), .writes(writes), .write_addresses(write_addresses), .write_data(write_data),
        .read(read_y), .slot(y_slot), .index(y_is_upper ? upper_index : index),
        .near(distance[1:0]), .coefficients(ys)
    );

    ntt_slot_reader #(.M(M)) w_port (
        .clk(clk), .writes(writes), .write_addresses(write_addresses), .write_data(write_data),
        .read(1'b1), .slot(storing ? store_slot : w_slot),
        .index(storing ? store_index : w_is_upper ? upper_index : index),
        .near(storing ? 2'd0 : distance[1:0]), .coefficients(stored_row)
    );

    ntt_twiddles #(.M(M)) roots (
        .clk(clk), .modulus(modulus), .last_index(last_index), .inverse(inverse),
        .index(index), .distance(distance), .twiddles(twiddles)
    );

    delay_line #(.WIDTH(16 * M), .CYCLES(4)) row_wait (
        .clk(clk), .reset(1'b0), .d(loaded_row), .q(arriving_row)
    );

    delay_line #(.WIDTH(2), .CYCLES(3)) factor_wait (
        .clk(clk), .reset(1'b0), .d(w_source), .q(factor)
    );

    // ---- Butterflies

    wire [14*M-1:0] sums, differences;

    genvar i;
    generate
        for (i = 0; i < M; i = i + 1) begin : lanes
            wire [1:0]  source, lane_modulus;
            // verilator lint_off UNUSED
            wire [14:0] residue;
            // verilator lint_on UNUSED
            reg  [13:0] w, low_part, high_part;

            fanout_register #(.WIDTH(4)) to_lane (
                .clk(clk), .d({factor, modulus}), .q({source, lane_modulus})
            );

            // A load reduces 16 bits: the low 14 are w, and x is what the other two are worth.
            ntt_residue_table #(.SHIFT(14)) top_bits (
                .modulus(lane_modulus), .digit({2'd0, arriving_row[16*i+14+:2]}), .residue(residue)
            );

            always @(posedge clk) begin
                low_part  <= arriving_row[16*i+:14];
                high_part <= factor == FACTOR_LOADED ? residue[13:0] : 14'd0;
            end

            always @(posedge clk) case (source)
                FACTOR_SLOT:    w <= stored_row[14*i+:14];
                FACTOR_TWIDDLE: w <= twiddles[14*i+:14];
                FACTOR_LOADED:  w <= low_part;
                FACTOR_SCALE:   w <= {2'd0, scale};
            endcase

            ntt_butterfly butterfly (
                .clk(clk), .modulus(modulus), .inverse(inverse),
                .x(xs[14*i+:14] | high_part), .y(ys[14*i+:14]), .w(w),
                .sum(sums[14*i+:14]), .difference(differences[14*i+:14])
            );
        end
    endgenerate

    // ---- Results

    wire       late_lower, late_upper, late_sum_is_upper, released, ended;
    wire [4:0] late_slot;
    wire [9:0] late_index, late_distance;

    delay_line #(.WIDTH(4), .CYCLES(TO_WRITER)) events_wait (
        .clk(clk), .reset(reset), .d({write_lower, write_upper, releases, ends}),
        .q({late_lower, late_upper, released, ended})
    );

    delay_line #(.WIDTH(26), .CYCLES(TO_WRITER)) places_wait (
        .clk(clk), .reset(1'b0), .d({sum_is_upper, write_slot, index, distance}),
        .q({late_sum_is_upper, late_slot, late_index, late_distance})
    );

    ntt_slot_writer #(.M(M)) writer (
        .clk(clk), .wipe(wipe), .write_lower(late_lower), .write_upper(late_upper),
        .sum_is_upper(late_sum_is_upper), .slot(late_slot), .index(late_index),
        .distance(late_distance), .sums(sums), .differences(differences),
        .writes(writes), .write_addresses(write_addresses), .write_data(write_data)
    );

    always @(posedge clk) begin
        idle     <= reset || (!start && (idle || ended));
        readable <= reset || (!start && (readable || ended || released));
    end
endmodule

`default_nettype wire
