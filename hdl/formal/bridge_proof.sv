// The GP0 bridge with a register port behind it, as in the Pynq-Z2 top. Each AXI3 burst is
// answered in order, with its own ID and length, and the bus never waits long for the next step.
`default_nettype none

module bridge_proof (
    input wire        clk, later_reset,
    input wire        s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input wire [11:0] s_axi_awid, s_axi_arid,
    input wire [15:0] s_axi_awaddr, s_axi_araddr,
    input wire [3:0]  s_axi_awlen, s_axi_arlen, s_axi_wstrb,
    input wire [1:0]  s_axi_awsize, s_axi_arsize, s_axi_awburst, s_axi_arburst,
    input wire [31:0] s_axi_wdata, read_data
);
    wire        reset;
    wire        s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid, s_axi_rlast;
    wire        m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready, m_axi_bvalid;
    wire        m_axi_bready, m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axi_rready;
    wire [11:0] s_axi_bid, s_axi_rid;
    wire [15:0] m_axi_awaddr, m_axi_araddr;
    wire [31:0] s_axi_rdata, m_axi_wdata, m_axi_rdata;
    wire [3:0]  m_axi_wstrb;

    first_reset start (.*);
    axi3_to_lite dut (.*);

    axil_register_port port (
        .s_axi_awvalid(m_axi_awvalid), .s_axi_awready(m_axi_awready), .s_axi_awaddr(m_axi_awaddr),
        .s_axi_wvalid(m_axi_wvalid), .s_axi_wready(m_axi_wready), .s_axi_wdata(m_axi_wdata),
        .s_axi_wstrb(m_axi_wstrb), .s_axi_bvalid(m_axi_bvalid), .s_axi_bready(m_axi_bready),
        .s_axi_arvalid(m_axi_arvalid), .s_axi_arready(m_axi_arready), .s_axi_araddr(m_axi_araddr),
        .s_axi_rvalid(m_axi_rvalid), .s_axi_rready(m_axi_rready), .s_axi_rdata(m_axi_rdata),
        .s_axi_bresp(), .s_axi_rresp(), .write(), .partial_write(), .write_address(),
        .write_data(), .read_address(), .*
    );

    // ---- Handshakes. Of the processor, only that it does not take an offer back is assumed.

    wire aw_fires, w_fires, b_fires, ar_fires, r_fires;

    handshake_rule #(1, 1) aw (clk, reset, s_axi_awvalid, s_axi_awready, 1'b0, aw_fires, );
    handshake_rule #(1, 1) w (clk, reset, s_axi_wvalid, s_axi_wready, 1'b0, w_fires, );
    handshake_rule #(1, 1) ar (clk, reset, s_axi_arvalid, s_axi_arready, 1'b0, ar_fires, );
    handshake_rule #(12) b (clk, reset, s_axi_bvalid, s_axi_bready, s_axi_bid, b_fires, );
    handshake_rule #(45) r (
        clk, reset, s_axi_rvalid, s_axi_rready, {s_axi_rid, s_axi_rlast, s_axi_rdata}, r_fires, );

    handshake_rule #(16) lite_aw (clk, reset, m_axi_awvalid, m_axi_awready, m_axi_awaddr, , );
    handshake_rule #(16) lite_ar (clk, reset, m_axi_arvalid, m_axi_arready, m_axi_araddr, , );
    handshake_rule #(36) lite_w (
        clk, reset, m_axi_wvalid, m_axi_wready, {m_axi_wstrb, m_axi_wdata}, , );

    // ---- Bursts

    typedef struct packed {
        logic [11:0] id;
        logic [3:0]  length;  // less one
    } burst_t;

    burst_t     write, newest_write, read, newest_read;
    wire  [1:0] writes, reads;
    logic [5:0] write_beats;  // taken, and not yet answered
    logic [3:0] read_beats;   // of the oldest burst, delivered

    burst_queue #(16) write_queue (
        clk, reset, aw_fires, {s_axi_awid, s_axi_awlen}, b_fires, writes, write, newest_write);
    burst_queue #(16) read_queue (
        clk, reset, ar_fires, {s_axi_arid, s_axi_arlen}, r_fires && s_axi_rlast,
        reads, read, newest_read);

    always @(posedge clk) begin
        write_beats <= reset ? 0 : write_beats + w_fires - (b_fires ? write.length + 1 : 0);
        read_beats  <= reset || (r_fires && s_axi_rlast) ? 0 : read_beats + r_fires;
    end

    wire write_whole      = writes != 0 && write_beats > write.length;
    wire write_unfinished = writes != 0 && !write_whole;

    wait_bound #(1) address_taken (clk, reset, s_axi_awvalid && !aw_fires && writes == 0);
    wait_bound #(5) data_taken (clk, reset, s_axi_wvalid && !w_fires && write_unfinished);
    wait_bound #(12) write_answer (clk, reset, write_whole && !s_axi_bvalid);
    wait_bound #(8) read_answer (clk, reset, (s_axi_arvalid || reads != 0) && !s_axi_rvalid);

    always @(posedge clk) if (!reset) begin
        if (s_axi_bvalid) begin
            no_early_write_answer: assert (write_whole);
            write_id_echoed: assert (s_axi_bid == write.id);
        end
        if (s_axi_rvalid) begin
            no_unasked_read_answer: assert (reads != 0);
            read_id_echoed: assert (s_axi_rid == read.id);
            last_on_last_beat: assert (s_axi_rlast == (read_beats == read.length));
        end

        cover (b_fires && writes == 2 && write.length == 1 && write.id != newest_write.id);
        cover (r_fires && reads == 2 && read_beats == 1 && read.id != newest_read.id);
        cover (write_beats == 2 && writes == 0);
    end

`ifdef INVARIANTS
    wire holds_last_beat = s_axi_rvalid && s_axi_rlast;

    always @(posedge clk) if (!reset) begin
        assert (writes == dut.writing + s_axi_bvalid);
        assert (int'(port.have_address) + m_axi_bvalid == (dut.writing && dut.write_sent));
        assert (write_beats == (s_axi_bvalid ? write.length + 1 : 0)
                             + (dut.writing ? dut.aw.beat : 0)
                             + m_axi_wvalid + port.have_data + m_axi_bvalid);
        if (dut.writing) begin
            assert (newest_write == {dut.aw.id, dut.aw.length});
            assert (dut.aw.beat <= dut.aw.length);
        end

        assert (reads == dut.reading + holds_last_beat);
        assert (int'(port.reading) + m_axi_rvalid == (dut.reading && dut.read_sent));
        if (dut.reading) begin
            assert (newest_read == {dut.ar.id, dut.ar.length});
            assert (dut.ar.beat <= dut.ar.length);
            assert (dut.ar.beat == (holds_last_beat ? 0 : read_beats + s_axi_rvalid));
        end
        if (reads == 0) assert (read_beats == 0);
    end
`endif
endmodule

`default_nettype wire
