// One step of decoding by sampling.
#pragma once

#include <optional>

#include "ops/random/random.h"

namespace deckle {

// One int32 id for each row of `[batch, vocabulary]` logits: what randomCategorical draws from
// logits / temperature once top-k, and then top-p, have masked them. A row with nothing to draw
// throws, unless `finished` marks it: its id is then 0.
Value sampleLogits(Value logits, double temperature, std::optional<int32_t> topK,
                   std::optional<double> topP, const Seed& seed, std::optional<Value> finished);

}  // namespace deckle
