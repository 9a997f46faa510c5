// What Python, and each family's C, may call of the platform.
#pragma once

#include "board.h"
#include "caller.h"
#include "fabric.h"
#include "status.h"
#include "trailer.h"
#include "turn.h"
