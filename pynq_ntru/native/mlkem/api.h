// ML-KEM on the `mlkem` engine, which runs whole operations.
#pragma once

#include "../kem/api.h"

// The `run` of its kem_link. It loads the job's key unless the engine holds that already.
enum status mlkem_run(const struct kem_job *job);
