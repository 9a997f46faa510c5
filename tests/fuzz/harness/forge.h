// Messages, and ciphertexts that are genuine, damaged, or built to fail one check alone.
#pragma once

#include "ntru/key.h"

struct sample {
    uint8_t message[MAX_MESSAGE_BYTES], length;
    uint8_t ciphertext[MAX_CIPHERTEXT_BYTES];
    bool genuine;
};

void invent_message(const struct ntru_params *params, struct sample *sample);

// Fills all of `sample`, and checks `genuine` against ntru_decrypt. Unless it is `flawed`, a
// sample is genuine but for the weight check.
void forge(const struct ntru_key *key, bool flawed, struct sample *sample);

// Fails the run unless ntru_decrypt turns `ciphertext` into the sample's message.
void require_decrypts_to(const struct ntru_key *key, const uint8_t *ciphertext,
                         const struct sample *sample);
