// Batches on the sves engine, which does all of the scheme but for drawing random bytes.
// Call them between fabric_begin and fabric_end. Each sends as few transfers as will hold it.
#pragma once

#include "api.h"

enum status ntru_sves_encrypt(struct ntru_batch *batch);
enum status ntru_sves_decrypt(struct ntru_batch *batch);
