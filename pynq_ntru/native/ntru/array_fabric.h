// Batches on sves-array. Call these between fabric_begin and fabric_end.
#pragma once

#include "api.h"

enum status ntru_array_encrypt(struct ntru_batch *batch);
enum status ntru_array_decrypt(struct ntru_batch *batch);
