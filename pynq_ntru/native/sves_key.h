// Loading a key, and with it a parameter set, into the sves engine.
#pragma once

#include "fabric.h"

// Does nothing if the fabric holds the key already. The private half goes only if it is wanted.
enum status sves_load_key(struct fabric *fabric, const struct key *key, bool with_private);
