// One of each primitive and mode that the open flow allows, between registers on the PS7's GPIO.
module every_primitive;
    wire [3:0]  clocks;
    wire [63:0] from_processor;
    wire [63:0] results;
    wire        clk;
    reg  [63:0] x, to_processor = 64'h0123_4567_89ab_cdef;

    BUFG clock_buffer (.I(clocks[0]), .O(clk));

    (* keep *)
    PS7 processor (
        .FCLKCLK(clocks), .EMIOGPIOO(from_processor), .EMIOGPIOI(to_processor), .DDRARB(4'd0),
        .EMIOUART0RX(1'b1), .EMIOUART1RX(1'b1)
    );

    always @(posedge clk) begin
        x            <= from_processor;
        to_processor <= results;
    end

    FDRE #(.INIT(1)) reset  (.C(clk), .CE(x[0]), .R(x[1]),   .D(x[2]), .Q(results[0]));
    FDSE #(.INIT(0)) set    (.C(clk), .CE(x[0]), .S(x[1]),   .D(x[3]), .Q(results[1]));
    FDCE #(.INIT(1)) clear  (.C(clk), .CE(x[0]), .CLR(x[1]), .D(x[4]), .Q(results[2]));
    FDPE #(.INIT(0)) preset (.C(clk), .CE(x[0]), .PRE(x[1]), .D(x[5]), .Q(results[3]));

    wire [3:0] quarters;
    wire [1:0] halves;
    LUT6 #(.INIT(64'h1f3a_9c04_77e2_b8d5)) q0 (quarters[0], x[0], x[1], x[2], x[3], x[4], x[5]);
    LUT6 #(.INIT(64'h82c6_51ed_0a9b_f437)) q1 (quarters[1], x[0], x[1], x[2], x[3], x[4], x[5]);
    LUT6 #(.INIT(64'hd470_6e19_b3c8_25af)) q2 (quarters[2], x[0], x[1], x[2], x[3], x[4], x[5]);
    LUT6 #(.INIT(64'h6b95_e07c_41fd_a832)) q3 (quarters[3], x[0], x[1], x[2], x[3], x[4], x[5]);
    MUXF7 h0 (.I0(quarters[0]), .I1(quarters[1]), .S(x[6]), .O(halves[0]));
    MUXF7 h1 (.I0(quarters[2]), .I1(quarters[3]), .S(x[6]), .O(halves[1]));
    MUXF8 whole (.I0(halves[0]), .I1(halves[1]), .S(x[7]), .O(results[4]));

    assign results[13:5] = x[7:0] + x[15:8] + x[16];

    RAM32M ram32m (
        .WCLK(clk), .WE(x[20]), .ADDRA(x[4:0]), .ADDRB(x[9:5]), .ADDRC(x[14:10]), .ADDRD(x[19:15]),
        .DIA(x[31:30]), .DIB(x[33:32]), .DIC(x[35:34]), .DID(x[37:36]),
        .DOA(results[15:14]), .DOB(results[17:16]), .DOC(results[19:18]), .DOD(results[21:20])
    );
    RAM64M ram64m (
        .WCLK(clk), .WE(x[24]), .ADDRA(x[5:0]), .ADDRB(x[11:6]), .ADDRC(x[17:12]), .ADDRD(x[23:18]),
        .DIA(x[30]), .DIB(x[31]), .DIC(x[32]), .DID(x[33]),
        .DOA(results[22]), .DOB(results[23]), .DOC(results[24]), .DOD(results[25])
    );
    RAM32X1D ram32d (
        .WCLK(clk), .WE(x[21]), .D(x[30]), .SPO(results[26]), .DPO(results[27]),
        .A0(x[0]), .A1(x[1]), .A2(x[2]), .A3(x[3]), .A4(x[4]),
        .DPRA0(x[8]), .DPRA1(x[9]), .DPRA2(x[10]), .DPRA3(x[11]), .DPRA4(x[12])
    );
    RAM64X1D ram64d (
        .WCLK(clk), .WE(x[22]), .D(x[30]), .SPO(results[28]), .DPO(results[29]),
        .A0(x[0]), .A1(x[1]), .A2(x[2]), .A3(x[3]), .A4(x[4]), .A5(x[5]),
        .DPRA0(x[8]), .DPRA1(x[9]), .DPRA2(x[10]), .DPRA3(x[11]), .DPRA4(x[12]), .DPRA5(x[13])
    );
    RAM32X1D ram16d (
        .WCLK(clk), .WE(x[23]), .D(x[30]), .DPO(results[30]),
        .A0(x[0]), .A1(x[1]), .A2(x[2]), .A3(x[3]), .A4(1'b0),
        .DPRA0(x[8]), .DPRA1(x[9]), .DPRA2(x[10]), .DPRA3(x[11]), .DPRA4(1'b0)
    );
    RAM128X1D ram128d (
        .WCLK(clk), .WE(x[25]), .D(x[30]), .SPO(results[31]), .DPO(results[32]),
        .A(x[6:0]), .DPRA(x[14:8])
    );
    RAM128X1S ram128s (
        .WCLK(clk), .WE(x[26]), .D(x[30]), .O(results[33]),
        .A0(x[0]), .A1(x[1]), .A2(x[2]), .A3(x[3]), .A4(x[4]), .A5(x[5]), .A6(x[6])
    );
    RAM256X1S ram256s (.WCLK(clk), .WE(x[27]), .D(x[30]), .O(results[34]), .A(x[7:0]));

    wire [17:0] narrow, deep;
    wire [35:0] wide;
    filled_ram #(18, 10) ram18      (clk, x[41:40], x[9:0],  x[21:12], x[47:30], narrow);
    filled_ram #(18, 11) ram36_deep (clk, x[43:42], x[10:0], x[22:12], x[47:30], deep);
    filled_ram #(36, 10) ram36_wide (clk, x[47:44], x[9:0],  x[21:12], x[63:28], wide);

    assign results[63:35] = {11'd0, narrow ^ deep ^ wide[17:0] ^ wide[35:18]};
endmodule

// Block RAM with initial contents and a write enable for each byte.
module filled_ram #(parameter integer WIDTH = 18, ADDRESS_BITS = 10) (
    input  wire                    clk,
    input  wire [WIDTH/9-1:0]      write,
    input  wire [ADDRESS_BITS-1:0] write_address, read_address,
    input  wire [WIDTH-1:0]        write_data,
    output reg  [WIDTH-1:0]        read_data
);
    (* ram_style = "block", no_rw_check *)
    reg [WIDTH-1:0] memory[0:(1 << ADDRESS_BITS)-1];

    integer i;
    initial for (i = 0; i < 1 << ADDRESS_BITS; i = i + 1) memory[i] = i * 36'h9_e377_9b97;

    always @(posedge clk) begin
        for (i = 0; i < WIDTH / 9; i = i + 1)
            if (write[i]) memory[write_address][9*i+:9] <= write_data[9*i+:9];
        read_data <= memory[read_address];
    end
endmodule
