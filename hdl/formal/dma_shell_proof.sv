// The DMA engine's AXI3 port. Nothing is assumed of the engine or of the register port's master,
// so this holds for every design built on dma_shell, and through a soft reset at any moment.
// Of memory it is assumed only that it answers no burst before it has been given it.
`default_nettype none

module dma_shell_proof (
    input wire        clk, later_reset,
    input wire        s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input wire [15:0] s_axi_awaddr, s_axi_araddr,
    input wire [31:0] s_axi_wdata,
    input wire [3:0]  s_axi_wstrb,
    input wire        m_axi_arready, m_axi_rvalid, m_axi_rlast,
    input wire        m_axi_awready, m_axi_wready, m_axi_bvalid,
    input wire [1:0]  m_axi_rresp, m_axi_bresp,
    input wire [63:0] m_axi_rdata, response_data,
    input wire        request_ready, response_valid, response_last, refused
);
    wire        reset;
    wire        m_axi_arvalid, m_axi_rready, m_axi_awvalid, m_axi_wvalid, m_axi_wlast, m_axi_bready;
    wire [31:0] m_axi_araddr, m_axi_awaddr;
    wire [3:0]  m_axi_arlen, m_axi_awlen, m_axi_arcache, m_axi_awcache;
    wire [2:0]  m_axi_arsize, m_axi_awsize, m_axi_arprot, m_axi_awprot;
    wire [1:0]  m_axi_arburst, m_axi_awburst;
    wire [63:0] m_axi_wdata;
    wire [7:0]  m_axi_wstrb;

    first_reset start (.*);

    dma_shell #(.WIPE_CYCLES(4096)) dut (
        .aclk(clk), .aresetn(!reset), .s_axi_awready(), .s_axi_wready(), .s_axi_bvalid(),
        .s_axi_bresp(), .s_axi_arready(), .s_axi_rvalid(), .s_axi_rdata(), .s_axi_rresp(),
        .engine_reset(), .wipe(), .request_valid(), .request_data(), .request_last(),
        .response_ready(), .*
    );

    wire ar_fires, aw_fires, aw_fresh, w_fires;

    handshake_rule #(48) ar (
        clk, reset, m_axi_arvalid, m_axi_arready,
        {m_axi_araddr, m_axi_arlen, m_axi_arsize, m_axi_arburst, m_axi_arcache, m_axi_arprot},
        ar_fires, );
    handshake_rule #(48) aw (
        clk, reset, m_axi_awvalid, m_axi_awready,
        {m_axi_awaddr, m_axi_awlen, m_axi_awsize, m_axi_awburst, m_axi_awcache, m_axi_awprot},
        aw_fires, aw_fresh);
    handshake_rule #(73) w (
        clk, reset, m_axi_wvalid, m_axi_wready, {m_axi_wlast, m_axi_wstrb, m_axi_wdata}, w_fires, );

    burst_rule read_burst (
        clk, !reset && m_axi_arvalid, m_axi_araddr, m_axi_arlen, m_axi_arsize, m_axi_arburst,
        dut.source, dut.source_words);
    burst_rule write_burst (
        clk, !reset && m_axi_awvalid, m_axi_awaddr, m_axi_awlen, m_axi_awsize, m_axi_awburst,
        dut.target, dut.target_words);

    // ---- What memory owes, and what is owed to it

    logic [3:0] reads, write_addresses, write_bursts;  // given to memory, and not yet answered
    logic [3:0] beat;
    wire  [1:0] unsent;                                // bursts announced, with data still to come
    wire  [3:0] length, newest_length;

    wire burst_sent = w_fires && m_axi_wlast;

    burst_queue #(4) announced (
        clk, reset, aw_fresh, m_axi_awlen, burst_sent, unsent, length, newest_length);

    wait_bound #(1) write_data (clk, reset, unsent != 0 && !m_axi_wvalid);

    wire        bus_in_use = m_axi_arvalid || m_axi_awvalid || m_axi_wvalid || unsent != 0
                          || reads != 0 || write_addresses != 0 || write_bursts != 0;
    wire [89:0] buffers    = {dut.source, dut.source_words, dut.target, dut.target_words};

    logic [89:0] buffers_before;
    logic        was_clearing;

    always @(posedge clk) begin
        reads           <= reset ? 0 : reads + ar_fires - (m_axi_rvalid && m_axi_rlast);
        write_addresses <= reset ? 0 : write_addresses + aw_fires - m_axi_bvalid;
        write_bursts    <= reset ? 0 : write_bursts + burst_sent - m_axi_bvalid;
        beat            <= reset || burst_sent ? 0 : beat + w_fires;
        buffers_before  <= buffers;
        was_clearing    <= dut.clearing;
    end

    always @(posedge clk) if (!reset) begin
        assume (!m_axi_rvalid || reads != 0);
        assume (!m_axi_bvalid || (write_addresses != 0 && write_bursts != 0));

        answers_always_taken: assert (m_axi_rready && m_axi_bready);
        if (m_axi_wvalid) begin
            no_unannounced_data: assert (unsent != 0);
            last_on_last_beat: assert (m_axi_wlast == (beat == length));
        end
        if (bus_in_use) begin
            busy_while_bus_in_use: assert (dut.busy);
            buffers_stay_put: assert (buffers == buffers_before);
            clearing_outlasts_bursts: assert (dut.clearing || !was_clearing);
        end

        cover (m_axi_rvalid && m_axi_rlast && reads == 2);
        cover (m_axi_bvalid && !dut.clearing);
        cover (burst_sent && beat == 1 && dut.wipe);
    end

`ifndef INVARIANTS
    // A search for a trace, unlike the proof, may be led: here straight to a first transfer.
    `include "registers.vh"

    localparam [15:0] SCRIPT[5] = '{
        REG_SOURCE, REG_SOURCE_WORDS, REG_TARGET, REG_TARGET_WORDS, REG_CONTROL};

    logic [2:0] step = 0;

    always @(posedge clk) begin
        assume (!later_reset && !s_axi_arvalid && s_axi_bready && &s_axi_wstrb);
        if (step < 5) begin
            assume (s_axi_awvalid && s_axi_wvalid && s_axi_awaddr == SCRIPT[step]);
            assume (s_axi_wdata == (step == 4 ? 1 << CONTROL_START_BIT : step[0] ? 17 : 'hf80)
                    || (step == 3 && s_axi_wdata < 4));
            step <= step + (!reset && dut.s_axi_awready);
        end
    end
`else
    // ---- How the engine's own counts relate to those above, so that induction closes

    wire [28:0] words_requested = {dut.reader.next_address - dut.source, 4'd0};
    wire [28:0] words_announced = {dut.writer.next_address - dut.target, 4'd0};

    wire       sending      = dut.writer.sending;
    wire       gathering    = dut.writer.receiving || dut.writer.gathered;
    wire       offers_last  = m_axi_wvalid && m_axi_wlast;
    wire [3:0] partial      = dut.writer.burst_length + 1;
    wire [4:0] gathered     = dut.writer.gathered ? dut.writer.burst_length + 1 : partial;
    wire [4:0] to_send      = sending ? dut.writer.beats_left + 1 : 0;
    wire [6:0] in_fifo      = dut.writer.fifo.level + dut.writer.fifo.write;

    always @(posedge clk) if (!reset) begin
        assert (!dut.buffers.sound[1] || dut.source_words != 0);
        assert (!dut.buffers.sound[3] || dut.target_words != 0);
        assert (!dut.wipe || dut.clearing);
        if (dut.bus_quiet || !dut.busy || dut.launch) assert (dut.reader_quiet && dut.writer_quiet);

        assert (dut.reader.in_flight == int'(reads) + m_axi_arvalid + dut.reader.burst_done);
        assert (dut.reader.in_flight + dut.reader.request <= 4);
        if (dut.reader.requesting)
            assert (int'(words_requested) + dut.reader.words_left + 1 == dut.source_words);

        assert (dut.writer.in_flight
                == int'(write_addresses) + m_axi_awvalid + dut.writer.acknowledged);
        assert (dut.writer.in_flight
                == int'(write_bursts) + sending + offers_last + dut.writer.acknowledged);
        assert (int'(unsent) + aw_fresh == sending + offers_last);
        if (unsent == 0) assert (beat == 0);
        if (sending && !aw_fresh)
            assert (newest_length
                    == dut.writer.beats_left + (offers_last ? 0 : beat + m_axi_wvalid));

        if (gathering) begin
            assert (dut.writer.buffer_full && !dut.writer.gathered
                    || int'(words_announced) + gathered + dut.writer.room == dut.target_words);
            assert (dut.writer.buffer_full == (dut.writer.room == 0));
            if (dut.writer.buffer_full && !dut.writer.gathered) assert (partial == 0);
            if (dut.writer.gathered && partial != 0)
                assert (dut.writer.buffer_full || !dut.writer.receiving);
        end

        if (!dut.writer.flush) begin
            assert (dut.writer.fifo.out_valid == (dut.writer.fifo.level != 0));
            if (dut.clearing && !gathering) assert (in_fifo >= to_send && in_fifo <= 33);
            else assert (in_fifo == to_send + (gathering ? gathered : 0) + dut.writer.stored);
        end
    end
`endif
endmodule

`default_nettype wire
