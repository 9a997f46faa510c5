// What runs between a shell and its engine. A word moves when its valid and ready are both high.
wire        engine_reset;
wire        wipe;     // inside a reset: write zeros over one place of each memory in each cycle
wire        refused;  // pulse: the engine has refused a request
wire        request_valid, request_ready, request_last;
wire        response_valid, response_ready, response_last;
wire [63:0] request_data, response_data;
