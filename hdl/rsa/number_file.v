// The registers: numbers that are written and read a limb at a time, the lowest first.
// Limb j of register r lies at j * RSA_REGISTERS + r, in each of two memories. One gives A. The
// other gives N, which is a limb shorter, and in the cycle that this leaves, a digit of B.
// A pass that begins in cycle 0 has its digit in cycle 4, and its lowest limbs in cycle 5.
// It sees a limb that was written two or more cycles before it began.
`default_nettype none

module number_file #(
    parameter integer M = 64  // bits in a limb
) (
    input  wire         clk,
    input  wire         reset,
    input  wire         wipe,

    input  wire         start,  // of an operation on these four registers
    input  wire [5:0]   target,
    input  wire [5:0]   a,
    input  wire [5:0]   b,
    input  wire [5:0]   modulus,

    input  wire         valid,  // these two: pass_sequencer
    input  wire         first,
    output wire [M-1:0] a_limb,
    output wire [M-1:0] shared_limb,

    input  wire         write,
    input  wire         write_first,
    input  wire [M-1:0] write_limb
);
    `include "rsa_packets.vh"

    localparam integer BITS = $clog2(RSA_REGISTERS * (RSA_MAX_BITS / M + 1));
    localparam [BITS-1:0] STRIDE = RSA_REGISTERS[BITS-1:0];
    localparam [BITS-7:0] LIMB_0 = 0;

    reg [5:0]      held_target, held_a, held_modulus;
    reg [BITS-1:0] a_place, modulus_place, digit_place;
    reg [BITS-1:0] a_address, shared_address, write_address;
    reg            writing;
    reg [M-1:0]    written;

    always @(posedge clk) begin
        if (start) begin
            held_target  <= target;
            held_a       <= a;
            held_modulus <= modulus;
            digit_place  <= {LIMB_0, b};
        end else if (valid && first) begin
            digit_place <= digit_place + STRIDE;
        end

        a_place        <= first ? {LIMB_0, held_a} : a_place + STRIDE;
        modulus_place  <= first ? {LIMB_0, held_modulus} : modulus_place + STRIDE;
        a_address      <= a_place;
        shared_address <= first ? digit_place : modulus_place;

        writing <= write;
        written <= write_limb;
        if (write) write_address <= write_first ? {LIMB_0, held_target} : write_address + STRIDE;

        // The numbers of an exponentiation's registers are digits of its exponent.
        if (reset) begin
            held_target   <= 0;
            held_a        <= 0;
            held_modulus  <= 0;
            digit_place   <= 0;
            write_address <= 0;
        end
    end

    limb_memory #(.M(M), .ADDRESS_BITS(BITS)) for_a (
        .clk(clk), .wipe(wipe),
        .write(writing), .write_address(write_address), .write_data(written),
        .read_address(a_address), .read_data(a_limb)
    );

    limb_memory #(.M(M), .ADDRESS_BITS(BITS)) for_n_and_b (
        .clk(clk), .wipe(wipe),
        .write(writing), .write_address(write_address), .write_data(written),
        .read_address(shared_address), .read_data(shared_limb)
    );
endmodule

`default_nettype wire
