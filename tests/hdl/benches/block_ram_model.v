// A RAMB18E1 or RAMB36E1 as UG473 describes it, in the modes that the open flow allows: true dual
// port, one clock, 18 or 36 bits, no output register and no reset. It stops on any other.
// Port A is in the low half of each bus. What one port reads as the other writes it is noise.
`default_nettype none

module block_ram_model #(
    parameter integer          WORDS         = 1024,  // of 18 bits
    parameter [16*WORDS-1:0]   INIT          = 0,
    parameter [2*WORDS-1:0]    INITP         = 0,
    parameter                  PLAIN         = 1,     // every other parameter is as modelled
    parameter integer          READ_WIDTH_A  = 0,
    parameter integer          READ_WIDTH_B  = 0,
    parameter integer          WRITE_WIDTH_A = 0,
    parameter integer          WRITE_WIDTH_B = 0,
    parameter [8*11-1:0]       WRITE_MODE_A  = "WRITE_FIRST",
    parameter [8*11-1:0]       WRITE_MODE_B  = "WRITE_FIRST"
) (
    input  wire        clk,
    input  wire [1:0]  enable,
    input  wire [1:0]  reset,
    input  wire [7:0]  write_bytes,
    input  wire [31:0] address,
    input  wire [63:0] data_in,
    input  wire [7:0]  parity_in,
    output reg  [63:0] data_out = 0,
    output reg  [7:0]  parity_out = 0
);
    reg [8:0] bytes[0:2*WORDS-1];

    integer place;

    initial begin
        if (!PLAIN) $fatal(1, "%m: this block RAM mode is not modelled");
        for (place = 0; place < 2 * WORDS; place = place + 1)
            bytes[place] = {INITP[place], INIT[8*place+:8]};
    end

    genvar port;
    generate
        for (port = 0; port < 2; port = port + 1) begin : ports
            localparam integer READ_WIDTH  = port ? READ_WIDTH_B : READ_WIDTH_A;
            localparam integer WRITE_WIDTH = port ? WRITE_WIDTH_B : WRITE_WIDTH_A;
            localparam integer WIDTH       = READ_WIDTH ? READ_WIDTH : WRITE_WIDTH;
            localparam integer BYTES       = WIDTH == 36 ? 4 : 2;
            localparam [87:0]  MODE        = port ? WRITE_MODE_B : WRITE_MODE_A;

            initial
                if (!(WIDTH == 0 || WIDTH == 18 || (WIDTH == 36 && WORDS == 2048))
                    || !(WRITE_WIDTH == 0 || WRITE_WIDTH == WIDTH))
                    $fatal(1, "%m: this block RAM width is not modelled");

            wire [11:0] first    = address[16*port+3+:12] & (2 * WORDS - BYTES);
            wire [11:0] last     = first + BYTES - 1;
            wire [3:0]  writes   = enable[port] && WRITE_WIDTH ? write_bytes[4*port+:4] : 4'd0;
            wire        writing  = writes[BYTES-1:0] != 0;
            wire        disturbs = writing && MODE != "READ_FIRST";
            wire        clashes  = ports[1-port].disturbs
                                && ports[1-port].first <= last && first <= ports[1-port].last;

            integer   lane;
            reg [8:0] written, read;

            always @(posedge clk)
                if (enable[port] && WIDTH != 0) begin
                    if (reset[port] !== 1'b0) $fatal(1, "%m: block RAM reset is not modelled");
                    if (WORDS == 2048 && BYTES == 2 && writes[3:2] !== writes[1:0])
                        $fatal(1, "%m: the write enables of the two halves differ");

                    for (lane = 0; lane < BYTES; lane = lane + 1) begin
                        written = {parity_in[4*port+lane], data_in[32*port+8*lane+:8]};
                        read    = clashes ? $random : bytes[first+lane];
                        if (writes[lane]) bytes[first+lane] <= written;
                        if (writes[lane] && MODE == "WRITE_FIRST") read = written;
                        if (!writing || MODE != "NO_CHANGE")
                            {parity_out[4*port+lane], data_out[32*port+8*lane+:8]} <= read;
                    end
                end
        end
    endgenerate
endmodule

`default_nettype wire
