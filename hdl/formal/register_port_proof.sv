// The AXI4-Lite port of every design, with any register file behind it: it keeps the handshake
// rules, answers each access once, in time and with OKAY, and passes each write on once.
`default_nettype none

module register_port_proof (
    input wire        clk, later_reset,
    input wire        s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input wire [15:0] s_axi_awaddr, s_axi_araddr,
    input wire [31:0] s_axi_wdata, read_data,
    input wire [3:0]  s_axi_wstrb
);
    wire        reset, write, partial_write;
    wire        s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid;
    wire [1:0]  s_axi_bresp, s_axi_rresp;
    wire [15:0] write_address, read_address;
    wire [31:0] s_axi_rdata, write_data;

    first_reset start (.*);
    axil_register_port dut (.*);

    wire aw_fires, w_fires, b_fires, ar_fires, r_fires;

    handshake_rule #(16, 1) aw (clk, reset, s_axi_awvalid, s_axi_awready, s_axi_awaddr, aw_fires, );
    handshake_rule #(16, 1) ar (clk, reset, s_axi_arvalid, s_axi_arready, s_axi_araddr, ar_fires, );
    handshake_rule #(36, 1) w (
        clk, reset, s_axi_wvalid, s_axi_wready, {s_axi_wstrb, s_axi_wdata}, w_fires, );
    handshake_rule #(2) b (clk, reset, s_axi_bvalid, s_axi_bready, s_axi_bresp, b_fires, );
    handshake_rule #(34) r (
        clk, reset, s_axi_rvalid, s_axi_rready, {s_axi_rresp, s_axi_rdata}, r_fires, );

    logic [2:0] addresses, words, passed_on, reads;  // taken, and not yet answered

    always @(posedge clk) begin
        addresses <= reset ? 0 : addresses + aw_fires - b_fires;
        words     <= reset ? 0 : words + w_fires - b_fires;
        passed_on <= reset ? 0 : passed_on + write + partial_write - b_fires;
        reads     <= reset ? 0 : reads + ar_fires - r_fires;
    end

    wire write_asked = (s_axi_awvalid || addresses != 0) && (s_axi_wvalid || words != 0);
    wire read_asked  = s_axi_arvalid || reads != 0;

    wait_bound #(4) write_answer (clk, reset, write_asked && !s_axi_bvalid);
    wait_bound #(5) read_answer (clk, reset, read_asked && !s_axi_rvalid);

    always @(posedge clk) if (!reset) begin
        no_unasked_write_answer: assert (!s_axi_bvalid || (addresses != 0 && words != 0));
        no_unasked_read_answer: assert (!s_axi_rvalid || reads != 0);
        write_passed_on_once: assert (passed_on == s_axi_bvalid);
        always_okay: assert (s_axi_bresp == 0 && s_axi_rresp == 0);

        cover (b_fires && addresses == 2 && words == 2);
        cover (r_fires && reads == 2);
        cover (partial_write);

`ifdef INVARIANTS
        assert (addresses == dut.have_address + s_axi_bvalid);
        assert (words == dut.have_data + s_axi_bvalid);
        assert (reads == dut.reading + s_axi_rvalid);
`endif
    end
endmodule

`default_nettype wire
