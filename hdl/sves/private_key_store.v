// The private key's signed indices. They are written one at a time, and can leave only towards
// the multiplier: `start` plays the first `weight`, one a cycle, from three cycles later.
`default_nettype none

module private_key_store (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire        write,
    input  wire [9:0]  write_address,
    input  wire [11:0] write_term,  // the sign above the index
    input  wire [9:0]  weight,      // at least 1
    input  wire        start,
    output wire        term_valid,
    output wire [11:0] term
);
    reg       playing;
    reg [9:0] address;  // counts down: a sum does not care about order

    always @(posedge clk) begin
        if (playing) address <= address - 1'b1;
        if (address == 0) playing <= 1'b0;
        if (start) begin
            playing <= 1'b1;
            address <= weight - 10'd1;
        end
        if (reset) begin
            playing <= 0;
            address <= 0;
        end
    end

    wide_ram #(.SLICES(1), .SLICE_WIDTH(12), .ADDRESS_BITS(10)) ram (
        .clk(clk), .wipe(wipe),
        .write(write), .write_address(write_address), .write_data(write_term),
        .read_address(address), .read_data(term)
    );

    delay_line #(.CYCLES(2)) to_term (.clk(clk), .reset(reset), .d(playing), .q(term_valid));
endmodule

`default_nettype wire
