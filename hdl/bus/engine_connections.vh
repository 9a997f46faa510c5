// Ends the connections of a shell, or of its engine, with the wires that both name alike.
.request_valid(request_valid), .request_ready(request_ready),
.request_data(request_data), .request_last(request_last),
.response_valid(response_valid), .response_ready(response_ready),
.response_data(response_data), .response_last(response_last),
.wipe(wipe), .refused(refused)
