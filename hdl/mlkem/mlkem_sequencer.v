// Runs a program: hands its instructions to the five units in order, at most one in three cycles.
// The units then work side by side. An instruction says how many earlier ones each unit may still
// have unfinished, which is all that keeps a reader behind its writer. There are no branches.
`default_nettype none

module mlkem_sequencer (
    input  wire        clk,
    input  wire        reset,
    input  wire        run,       // pulse
    input  wire [2:0]  command,   // these two choose the program, and are steady before `run`
    input  wire [2:0]  rank,
    output reg         ran,       // pulse
    output reg  [4:0]  start,     // from here on, a bit for each unit
    input  wire [4:0]  ready,
    input  wire [4:0]  done,
    output wire [47:0] operands   // with `start`
);
    `include "mlkem_instructions.vh"

    reg  [9:0]  counter;
    wire [9:0]  entry;
    wire [62:0] fetched;
    reg  [62:0] instruction;
    reg         running, priming, advance, advanced;
    reg  [4:0]  allows, finished;
    reg  [9:0]  unfinished;
    integer     i;

    wire [4:0] unit  = instruction[INSTRUCTION_UNIT_BIT+:5];  // none ends the program
    wire       issue = running && !advance && !advanced && &allows;

    assign operands = instruction[47:0];

    mlkem_programs programs (
        .clk(clk), .command(command), .rank(rank), .entry(entry),
        .address(counter), .instruction(fetched)
    );

    always @(posedge clk) begin
        finished <= done;
        for (i = 0; i < 5; i = i + 1) begin
            unfinished[2*i+:2] <= unfinished[2*i+:2] + {1'b0, start[i]} - {1'b0, finished[i]};
            allows[i] <= unfinished[2*i+:2] <= instruction[INSTRUCTION_LIMITS_BIT+2*i+:2]
                      && (ready[i] || !unit[i]);
        end

        priming  <= run;
        advance  <= issue || priming;
        advanced <= advance;
        start    <= issue ? unit : 5'd0;
        ran      <= issue && unit == 0;

        if (run) counter <= entry;
        else if (advance) counter <= counter + 1'b1;
        if (advance) instruction <= fetched;

        if (priming) running <= 1'b1;
        else if (ran) running <= 1'b0;

        if (reset) begin
            running    <= 1'b0;
            unfinished <= 0;
        end
    end
endmodule

`default_nettype wire
