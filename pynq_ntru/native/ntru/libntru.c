#include "libntru.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

_Static_assert(offsetof(union ntru_key_pair, debian.public_key) == 2006, "Debian's layout");
_Static_assert(offsetof(union ntru_key_pair, upstream.public_key) == 6012, "upstream's layout");

struct libntru libntru;

static const struct {
    const char *name;
    void *slot;
} SYMBOLS[] = {
    {"nist_ctr_initialize", &libntru.prepare_ctr_drbg},
    {"ntru_rand_ctr_drbg_init", &libntru.ctr_drbg.init},
    {"ntru_rand_ctr_drbg_generate", &libntru.ctr_drbg.generate},
    {"ntru_rand_ctr_drbg_release", &libntru.ctr_drbg.release},
    {"ntru_gen_key_pair", &libntru.generate_key_pair},
    {"ntru_encrypt", &libntru.encrypt},
    {"ntru_decrypt", &libntru.decrypt},
    {"ntru_export_pub", &libntru.export_public},
    {"ntru_export_priv", &libntru.export_private},
    {"ntru_import_pub", &libntru.import_public},
    {"ntru_import_priv", &libntru.import_private},
    {"ntru_mult_tern", &libntru.multiply},
    {"sph_sha1_comp", &libntru.sha1_compress},
    {"sph_sha224_comp", &libntru.sha256_compress},  // SHA-224 and SHA-256 share it
};

const char *libntru_load(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return dlerror();
    for (size_t i = 0; i < sizeof SYMBOLS / sizeof *SYMBOLS; i++) {
        void *address = dlsym(handle, SYMBOLS[i].name);
        if (!address)
            return dlerror();
        memcpy(SYMBOLS[i].slot, &address, sizeof address);
    }
    libntru.handle = handle;
    libntru.has_product_form = dlsym(handle, "ntru_mult_prod") != NULL;
    // Without this, what a seed gives depends on what the process did before.
    return libntru.prepare_ctr_drbg() == 0 ? NULL : "its CTR_DRBG did not initialize";
}

const struct ntru_params *libntru_params(const char *name) { return dlsym(libntru.handle, name); }
