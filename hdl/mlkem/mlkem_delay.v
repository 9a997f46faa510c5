// Delays a word by 1 to 64 cycles: in flip-flops if they are few, and otherwise in a ring of
// LUT RAM. It never stops, so zeros at its input wipe it.
`default_nettype none

module mlkem_delay #(
    parameter integer WIDTH  = 12,
    parameter integer CYCLES = 1
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    generate
        if (CYCLES <= 4) begin : in_flip_flops
            delay_line #(.WIDTH(WIDTH), .CYCLES(CYCLES)) line (
                .clk(clk), .reset(1'b0), .d(d), .q(q)
            );
        end else begin : in_ring
            localparam integer BITS = CYCLES <= 32 ? 5 : 6;

            (* ram_style = "distributed" *)
            reg [WIDTH-1:0] memory[0:(1 << BITS)-1];
            reg [WIDTH-1:0] oldest;
            reg [BITS-1:0]  read_pointer, write_pointer;

            initial read_pointer  = 0;
            initial write_pointer = 0;

            // Kept, or rings would share their pointers across the die.
            (* keep *) always @(posedge clk) begin
                read_pointer  <= read_pointer + 1'b1;
                write_pointer <= read_pointer + CYCLES[BITS-1:0];
            end

            always @(posedge clk) begin
                memory[write_pointer] <= d;
                oldest                <= memory[read_pointer];
            end

            assign q = oldest;
        end
    endgenerate
endmodule

`default_nettype wire
