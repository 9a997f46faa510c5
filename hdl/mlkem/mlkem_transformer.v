// The NTT of a decoded polynomial, or the inverse NTT of a sum: FIPS 203's algorithms 9 and 10.
// It is a pipeline of seven butterflies that takes a pair in every cycle, and holds up to three
// polynomials. One pipeline serves both ways, since the inverse joins the bits of an index from
// the lowest up, and so does the forward transform if it reads its pairs in bit-reversed order.
`default_nettype none

module mlkem_transformer (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [6:0]  operands,
    output wire        ready,
    output reg         done,

    output wire [9:0]  read_address,  // in both memories
    input  wire [23:0] decoded,
    input  wire [23:0] sum,

    output reg         write,
    output reg  [9:0]  write_address,
    output reg  [23:0] write_pair
);
    `include "mlkem_instructions.vh"

    function [6:0] in_order(input natural, input [6:0] n);
        in_order = natural ? n : {n[0], n[1], n[2], n[3], n[4], n[5], n[6]};
    endfunction

    // ---- Read

    reg        inverse;
    reg  [2:0] from;
    wire       active;
    wire [6:0] pair;

    always @(posedge clk) if (start) begin
        inverse <= operands[TRANSFORM_INVERSE_BIT];
        from    <= operands[TRANSFORM_SLOT_BIT+:3];
    end

    mlkem_sweep sweep (.clk(clk), .reset(reset), .start(start), .active(active), .pair(pair));

    assign ready        = !active;
    assign read_address = {from, in_order(inverse, pair)};

    // ---- The inverse's division by 128 comes first

    wire [23:0] divided, decoded_later;
    wire        arrived, arrived_inverse;
    reg         entering, entering_inverse;
    reg  [23:0] entering_pair;

    mlkem_scaler even (.clk(clk), .value(sum[11:0]), .quotient(divided[11:0]));
    mlkem_scaler odd (.clk(clk), .value(sum[23:12]), .quotient(divided[23:12]));
    mlkem_delay #(.WIDTH(24), .CYCLES(2)) beside (.clk(clk), .d(decoded), .q(decoded_later));

    delay_line #(.WIDTH(2), .CYCLES(5)) past_scalers (
        .clk(clk), .reset(reset), .d({active, inverse}), .q({arrived, arrived_inverse})
    );

    always @(posedge clk) begin
        entering         <= arrived;
        entering_inverse <= arrived_inverse;
        entering_pair    <= arrived_inverse ? divided : decoded_later;
    end

    // ---- The layers

    wire [7:0]   valid, inverted;
    wire [191:0] pairs;

    assign {valid[0], inverted[0], pairs[23:0]} = {entering, entering_inverse, entering_pair};

    genvar i;
    generate
        for (i = 0; i < 7; i = i + 1) begin : layers
            mlkem_ntt_layer #(.LAYER(i)) layer (
                .clk(clk), .reset(reset),
                .in_valid(valid[i]), .in_inverse(inverted[i]), .in_pair(pairs[24*i+:24]),
                .out_valid(valid[i+1]), .out_inverse(inverted[i+1]), .out_pair(pairs[24*i+24+:24])
            );
        end
    endgenerate

    // ---- Write. A last commutator pairs even with odd again, and leaves the time's bits rotated.

    wire        leaving, leaving_inverse;
    wire [23:0] leaving_pair;
    reg  [6:0]  count;
    reg         last;
    reg  [11:0] targets;  // a queue of four slots
    reg  [1:0]  started, finished;
    integer     place;

    mlkem_commutator rejoin (
        .clk(clk), .reset(reset),
        .in_valid(valid[7]), .in_inverse(inverted[7]), .in_pair(pairs[191:168]),
        .out_valid(leaving), .out_inverse(leaving_inverse), .out_pair(leaving_pair)
    );

    always @(posedge clk) begin
        for (place = 0; place < 4; place = place + 1) begin
            if (start && started == place[1:0])
                targets[3*place+:3] <= operands[TRANSFORM_TO_BIT+:3];
            if (finished == place[1:0]) write_address[9:7] <= targets[3*place+:3];
        end
        if (start) started <= started + 1'b1;
        if (last) finished <= finished + 1'b1;

        count              <= leaving ? count + 1'b1 : 7'd0;
        last               <= count == 7'd126;
        done               <= last;
        write              <= leaving;
        write_address[6:0] <= in_order(leaving_inverse, {count[0], count[6:1]});
        write_pair         <= leaving_pair;

        if (reset) begin
            started  <= 0;
            finished <= 0;
        end
    end
endmodule

`default_nettype wire
