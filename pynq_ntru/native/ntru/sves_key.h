// Loading a key, and with it a parameter set, into the sves engine.
#pragma once

#include "key.h"

// Does nothing if the fabric holds the key already. The private half goes only if it is wanted.
enum status ntru_sves_load_key(struct ntru_link *link, const struct ntru_key *key,
                               bool with_private);
