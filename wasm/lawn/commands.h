// What the host may ask, as tables: each entry both describes a call and carries it out.
#pragma once

#include "common/json.h"
#include "common/port.h"
#include "lawn/lawn.h"

namespace lawn {

// Each reads its arguments from the inbox.
Refusal run_start(Lawn& lawn);
Refusal run_command(Lawn& lawn, int32_t number);
Refusal run_offer(Lawn& lawn, int32_t number);
// A query that cannot be answered gives {"refusal": ...}.
void run_query(Json& json, const Lawn& lawn, Lawn& spare, int32_t number);
void describe_calls(Json& json);

}  // namespace lawn
