// Everything done to whole polynomials, four coefficients a cycle and without back-pressure.
// Between passes a memory keeps a coefficient and a trit for each position.
//
//   pass           reads           writes                  gives
//   load                           e
//   t * e          e               blinding, masked trit   blinding mod 4
//   r * h encrypt                  blinding, message trit  blinding mod 4
//   r * h decrypt  blinding                                `mismatch`
//   mask           both                                    trits, ciphertext
//
// `start_pass` comes before each, once the one before has ended.
`default_nettype none

module coefficient_path (
    input  wire        clk,
    input  wire        reset,
    input  wire        wipe,
    input  wire [3:0]  last_lanes,
    input  wire        decrypting,
    input  wire        opening,          // the product is t * e
    input  wire        start_pass,
    input  wire        clear_checks,

    input  wire        load_valid,
    input  wire [43:0] load_data,
    input  wire        load_last,
    output reg         loaded,           // pulse
    output reg         stray_bits,       // the load had bits set past coefficient N - 1

    input  wire        product_valid,
    input  wire [43:0] product_data,
    input  wire        product_last,
    input  wire [7:0]  message_trits,    // four cycles after product_valid
    output reg         remainder_valid,
    output reg  [7:0]  remainder,        // blinding mod 4
    output reg         product_done,     // pulse, with the last remainder
    output reg         mismatch,

    input  wire        mask_valid,
    input  wire [7:0]  mask,
    input  wire        mask_last,
    output wire        trits_valid,      // three cycles after mask_valid
    output wire        trits_last,
    output wire [7:0]  masked_trits,     // what the weight check sees
    output wire [7:0]  plain_trits,      // of a decryption
    output reg         ciphertext_valid, // of an encryption
    output wire [43:0] ciphertext,
    output reg         ciphertext_last
);
    // ---- The memory

    reg  [8:0]  read_address, write_address;
    reg         write;
    reg  [43:0] write_coefficients;
    reg  [7:0]  write_trits;
    wire [43:0] stored_coefficients;
    wire [7:0]  stored_trits;

    always @(posedge clk) begin
        if (product_valid || mask_valid) read_address <= read_address + 1'b1;
        if (write) write_address <= write_address + 1'b1;
        if (reset || start_pass) begin
            read_address  <= 0;
            write_address <= 0;
        end
    end

    wide_ram #(.SLICE_WIDTH(13)) ram (
        .clk(clk), .wipe(wipe),
        .write(write), .write_address(write_address),
        .write_data({write_trits, write_coefficients}),
        .read_address(read_address), .read_data({stored_trits, stored_coefficients})
    );

    // ---- Products. Names end in the number of cycles since product_valid.

    reg  [43:0] product_1, product_2, product_3, product_4;
    reg  [6:1]  valid_after, last_after;
    reg  [3:0]  differs_3;
    wire [43:0] blinding_6;
    wire [7:0]  trits_6;
    reg         write_is_product, write_last;

    genvar lane;
    generate
        for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
            trit_recovery recovery (
                .clk(clk),
                .ciphertext(stored_coefficients[11*lane+:11]), .product(product_2[11*lane+:11]),
                .trit(trits_6[2*lane+:2]), .blinding(blinding_6[11*lane+:11])
            );

            always @(posedge clk) begin
                differs_3[lane]      <= product_2[11*lane+:11] != stored_coefficients[11*lane+:11];
                remainder[2*lane+:2] <= write_coefficients[11*lane+:2];
            end
        end
    endgenerate

    wire stores_product = opening ? valid_after[6] : valid_after[4] && !decrypting;
    wire [43:0] past_n  = ~{{11{last_lanes[3]}}, {11{last_lanes[2]}},
                            {11{last_lanes[1]}}, {11{last_lanes[0]}}};

    always @(posedge clk) begin
        product_1   <= product_data;
        product_2   <= product_1;
        product_3   <= product_2;
        product_4   <= product_3;
        valid_after <= reset ? 6'd0 : {valid_after[5:1], product_valid};
        last_after  <= reset ? 6'd0 : {last_after[5:1], product_valid && product_last};

        write              <= load_valid || stores_product;
        write_is_product   <= stores_product;
        write_last         <= opening ? last_after[6] : last_after[4];
        write_coefficients <= opening ? blinding_6 : decrypting ? load_data : product_4;
        write_trits        <= opening ? trits_6 : message_trits;

        remainder_valid <= write_is_product;
        product_done    <= write_last;
        loaded          <= load_valid && load_last;

        if (loaded) stray_bits <= (write_coefficients & past_n) != 0;
        if (valid_after[3] && !opening && differs_3 != 0) mismatch <= 1'b1;
        if (clear_checks) begin
            stray_bits <= 0;
            mismatch   <= 0;
        end
    end

    // ---- The mask

    wire       mask_valid_2, mask_last_2;
    wire [7:0] mask_2, result_3;
    reg  [7:0] stored_trits_3;

    delay_line #(.WIDTH(10), .CYCLES(2)) to_stored (
        .clk(clk), .reset(reset),
        .d({mask_valid, mask_last, mask}), .q({mask_valid_2, mask_last_2, mask_2})
    );

    trit_masking masking (
        .clk(clk), .subtract(decrypting), .live(mask_last_2 ? last_lanes : 4'b1111),
        .trits(stored_trits), .mask(mask_2), .blinding(stored_coefficients),
        .masked(result_3), .ciphertext(ciphertext)
    );

    delay_line #(.WIDTH(2)) to_result (
        .clk(clk), .reset(reset), .d({mask_valid_2, mask_last_2}), .q({trits_valid, trits_last})
    );

    assign masked_trits = decrypting ? stored_trits_3 : result_3;
    assign plain_trits  = result_3;

    always @(posedge clk) begin
        stored_trits_3   <= stored_trits;
        ciphertext_valid <= trits_valid && !decrypting;
        ciphertext_last  <= trits_last;
    end
endmodule

`default_nettype wire
