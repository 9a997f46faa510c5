// Draws a polynomial of the matrix from SHAKE128's lanes: FIPS 203's algorithm 7. It tries two
// candidates in a cycle, for as long as that takes. All that it sees is public.
`default_nettype none

module mlkem_sampler (
    input  wire        clk,
    input  wire        wipe,
    input  wire        idle,  // forget this polynomial, and drop any lanes
    input  wire        push,
    input  wire [63:0] lane,
    output reg         room,  // for 12 more lanes
    output reg         full,  // the polynomial is complete
    output reg         write,
    output reg  [6:0]  write_index,
    output reg  [23:0] write_pair
);
    localparam [11:0] Q = 3329;

    // ---- Three lanes make eight pairs of candidates

    wire        offered;
    wire [63:0] oldest;
    // verilator lint_off UNUSED
    wire [5:0]  level;
    // verilator lint_on UNUSED
    reg  [2:0]  phase, cut_phase;
    reg         spends_lane, cutting, testing;
    reg  [63:0] current;
    reg  [15:0] left_over;
    reg  [23:0] candidates;

    lut_fifo #(.WIDTH(64), .DEPTH_BITS(5)) fifo (
        .clk(clk), .reset(idle), .wipe(wipe), .push(push), .in_data(lane),
        .out_valid(offered), .out_ready(spends_lane), .out_data(oldest), .level(level)
    );

    always @(posedge clk) begin
        room <= level[5:4] == 0;
        if (offered) begin
            phase       <= phase + 1'b1;
            spends_lane <= phase == 0 || phase == 3 || phase == 6;
        end

        cutting   <= offered;
        cut_phase <= phase;
        current   <= oldest;

        testing <= cutting;
        if (cutting || idle) left_over <= current[63:48];
        case (cut_phase)
            3'd0: candidates <= current[23:0];
            3'd1: candidates <= current[47:24];
            3'd2: candidates <= {current[7:0], left_over};
            3'd3: candidates <= current[31:8];
            3'd4: candidates <= current[55:32];
            3'd5: candidates <= {current[15:0], left_over[15:8]};
            3'd6: candidates <= current[39:16];
            3'd7: candidates <= current[63:40];
        endcase

        if (idle) begin
            phase       <= 0;
            spends_lane <= 1'b0;
        end
    end

    // ---- Those below q are paired up. An odd one waits for the next.

    reg [11:0] first, second, spare;
    reg        first_fits, second_fits, has_spare;
    reg [7:0]  pairs;

    wire makes_pair = has_spare ? first_fits || second_fits : first_fits && second_fits;

    always @(posedge clk) begin
        {second, first} <= candidates;
        first_fits      <= testing && candidates[11:0] < Q;
        second_fits     <= testing && candidates[23:12] < Q;

        has_spare <= has_spare ^ first_fits ^ second_fits;
        if (first_fits || second_fits) spare <= second_fits ? second : first;
        if (makes_pair && !pairs[7]) pairs <= pairs + 1'b1;

        write       <= makes_pair && !pairs[7] && !idle;
        write_index <= pairs[6:0];
        write_pair  <= {has_spare && first_fits ? first : second, has_spare ? spare : first};
        full        <= pairs[7];

        if (idle) begin
            has_spare <= 1'b0;
            spare     <= 0;
            pairs     <= 0;
        end
    end
endmodule

`default_nettype wire
