// Batches on the sves engine, which does all of the scheme but for drawing random bytes.
// Call them between fabric_begin and fabric_end. Each sends as few transfers as will hold it.
#pragma once

#include "batch.h"

enum status sves_encrypt(struct batch *batch);
enum status sves_decrypt(struct batch *batch);
