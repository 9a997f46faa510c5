// Says whether each of 0, 1 and 2 occurs at least `min_trits` times among N trits.
// It takes four a cycle, with zeros in the lanes past N. `passed` follows by four cycles.
`default_nettype none

module weight_check (
    input  wire        clk,
    input  wire        clear,
    input  wire [10:0] n,
    input  wire [10:0] min_trits,
    input  wire        trits_valid,
    input  wire [7:0]  trits,
    output reg         passed
);
    function [2:0] count(input [3:0] flags);
        count = {2'd0, flags[0]} + {2'd0, flags[1]} + {2'd0, flags[2]} + {2'd0, flags[3]};
    endfunction

    wire [3:0] is_one = {trits[6], trits[4], trits[2], trits[0]};
    wire [3:0] is_two = {trits[7], trits[5], trits[3], trits[1]};

    reg [2:0]  new_ones, new_twos, new_nonzeros;
    reg [10:0] ones, twos, zeros;  // zeros counts down from N
    reg [2:0]  enough;

    always @(posedge clk) begin
        new_ones     <= count(is_one);
        new_twos     <= count(is_two);
        new_nonzeros <= count(is_one | is_two);
        if (clear || !trits_valid) begin
            new_ones     <= 0;
            new_twos     <= 0;
            new_nonzeros <= 0;
        end

        ones  <= clear ? 11'd0 : ones + {8'd0, new_ones};
        twos  <= clear ? 11'd0 : twos + {8'd0, new_twos};
        zeros <= clear ? n : zeros - {8'd0, new_nonzeros};

        enough <= {ones >= min_trits, twos >= min_trits, zeros >= min_trits};
        passed <= &enough;
    end
endmodule

`default_nettype wire
