// Where a step's factor w comes from.
localparam [1:0] FACTOR_SLOT = 2'd0, FACTOR_TWIDDLE = 2'd1,
                 FACTOR_LOADED = 2'd2, FACTOR_SCALE = 2'd3;
