// The frame: what the player sees, and nothing else.
#pragma once

#include "common/json.h"
#include "lawn/lawn.h"

namespace lawn {

dave_span pack_frame(const Lawn& lawn);
void describe_frame(Json& json, const Lawn& lawn);

}  // namespace lawn
