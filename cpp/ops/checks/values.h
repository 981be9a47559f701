// The checks on values. TypeScript words their failures.
#pragma once

#include <optional>

#include "ops/checks/scanner.h"

namespace deckle {

// Up to `limit` offences, each as three tensors: its position, and the two values there.
using Offences = List<Value>;

// Without `y`, x is compared with 0.
Offences findOffences(Test test, Value x, std::optional<Value> y, int32_t limit);

// A null is an offence too.
Offences findUntrue(Value condition, int32_t limit);

// A tolerance that is not given is 10 epsilons of a float dtype, and 0 for integers.
Offences findNotNear(Value x, Value y, std::optional<double> relative,
                     std::optional<double> absolute, int32_t limit);
Offences findNotClose(Value x, Value y, int32_t limit);

// The values that are below the one before them in their row, each with that one.
Offences findFallsInRows(Value x, int32_t limit);

bool hasZero(Value x);
bool isIncreasing(Value x, bool strictly);
bool allEqual(Value x, Value y);

}  // namespace deckle
