#include "ops/reduce/traverse.h"

#include <algorithm>
#include <bit>

#include "kernels/convert.h"
#include "kernels/copy.h"
#include "kernels/statistics.h"

namespace deckle {
namespace {

using kernels::Rows;
using kernels::Runs;

// Narrower rows than this are read several at a time, as one wide row.
constexpr int32_t kNarrow = 48;
constexpr int32_t kWidestJoined = 16 * kNarrow;
constexpr int32_t kRunsAtOnce = 512;

template <int32_t kValues>
struct alignas(16) Scratch {
  std::byte bytes[kValues * sizeof(double) + kSlackBytes];
};

const std::byte* advance(const void* items, int32_t count, int32_t width) {
  return items == nullptr ? nullptr : static_cast<const std::byte*>(items) + count * width;
}

// What is done with each part of a tile. `output` is the part's first result.
class Visitor {
 public:
  virtual void runs(const std::byte* values, Runs runs, int32_t output) = 0;
  virtual void columns(const std::byte* values, Rows rows, int32_t output) = 0;
  // Narrow rows that lie end to end, to be read `joined` at a time.
  virtual void narrowColumns(const std::byte* values, Rows rows, int32_t joined,
                             int32_t output) = 0;

 protected:
  ~Visitor() = default;
};

void visitRuns(const Piece& piece, const std::byte* values, int32_t width, Visitor& visitor) {
  if (piece.splits != nullptr || piece.rows > kernels::kLongestInterleaved || piece.batches < 16) {
    visitor.runs(values, {piece.batches, piece.rows, piece.splits}, piece.output);
    return;
  }
  Scratch<kRunsAtOnce * kernels::kLongestInterleaved> turned;
  for (int32_t done = 0; done < piece.batches; done += kRunsAtOnce) {
    const int32_t count = std::min(kRunsAtOnce, piece.batches - done);
    const std::byte* runs = advance(values, done * piece.rows, width);
    if (piece.rows > 1) {
      kernels::deinterleave(runs, count, piece.rows, width, kRunsAtOnce, turned.bytes);
      runs = turned.bytes;
    }
    visitor.columns(runs, {piece.rows, count, kRunsAtOnce}, piece.output + done);
  }
}

void visitColumns(const Piece& piece, const std::byte* values, int32_t width, Visitor& visitor) {
  const int32_t joined = 16 * std::max(1, 16 / piece.width);
  const bool isNarrow =
      piece.width < kNarrow && piece.stride == piece.width && piece.rows >= 8 * joined;
  for (int32_t batch = 0; batch < piece.batches; ++batch) {
    const std::byte* first = advance(values, batch * piece.rows * piece.stride, width);
    const int32_t output = piece.output + batch * piece.width;
    if (isNarrow) {
      visitor.narrowColumns(first, {piece.rows, piece.width, piece.stride}, joined, output);
      continue;
    }
    for (int32_t column = 0; column < piece.width; column += kernels::kWidestRows) {
      const int32_t count = std::min(kernels::kWidestRows, piece.width - column);
      visitor.columns(advance(first, column, width), {piece.rows, count, piece.stride},
                      output + column);
    }
  }
}

void visitTile(const Tile& tile, Value leaf, Visitor& visitor) {
  const int32_t width = widthOf(leaf->dtype);
  for (const Piece& piece : tile.pieces) {
    const std::byte* values = advance(leaf->data.data, piece.input, width);
    (piece.isRuns() ? visitRuns : visitColumns)(piece, values, width, visitor);
  }
}

class Folder final : public Visitor {
 public:
  Folder(const kernels::Fold& fold, DType dtype, const void* centers, void* totals)
      : fold_(fold), dtype_(dtype), centers_(centers), totals_(static_cast<std::byte*>(totals)) {}

  void runs(const std::byte* values, Runs runs, int32_t output) override {
    fold_.runs(values, runs, centersAt(output), totalsAt(output));
  }

  void columns(const std::byte* values, Rows rows, int32_t output) override {
    fold_.columns(values, rows, centersAt(output), totalsAt(output));
  }

  void narrowColumns(const std::byte* values, Rows rows, int32_t joined, int32_t output) override {
    const int32_t wide = joined * rows.width;
    Scratch<kWidestJoined> centers;
    Scratch<kWidestJoined> totals;
    if (centers_ != nullptr) {
      kernels::copyRows(centersAt(output), 0, joined, 1, rows.width, widthOf(fold_.center),
                        centers.bytes);
    }
    fillWith(fold_.identity, fold_.total, wide, totals.bytes);
    const int32_t whole = rows.rows / joined;
    fold_.columns(values, {whole, wide, wide}, centers.bytes, totals.bytes);
    fold_.columns(advance(values, whole * wide, widthOf(dtype_)),
                  {1, rows.rows % joined * rows.width, wide}, centers.bytes, totals.bytes);
    for (int32_t row = 0; row < joined; ++row) {
      fold_.merge(advance(totals.bytes, row * rows.width, widthOf(fold_.total)), rows.width,
                  totalsAt(output));
    }
  }

 private:
  const void* centersAt(int32_t output) const {
    return advance(centers_, output, widthOf(fold_.center));
  }
  void* totalsAt(int32_t output) const { return totals_ + output * widthOf(fold_.total); }

  const kernels::Fold& fold_;
  DType dtype_;
  const void* centers_;
  std::byte* totals_;
};

class Locator final : public Visitor {
 public:
  Locator(DType dtype, const void* targets, int32_t* out)
      : locate_(kernels::locateKernels(dtype)),
        width_(widthOf(dtype)),
        targets_(targets),
        out_(out) {}

  void runs(const std::byte* values, Runs runs, int32_t output) override {
    locate_.runs(values, runs, advance(targets_, output, width_), out_ + output);
  }

  void columns(const std::byte* values, Rows rows, int32_t output) override {
    locate_.columns(values, rows, advance(targets_, output, width_), out_ + output);
  }

  void narrowColumns(const std::byte* values, Rows rows, int32_t joined, int32_t output) override {
    const int32_t wide = joined * rows.width;
    const int32_t whole = rows.rows / joined;
    int32_t* out = out_ + output;
    columns(advance(values, whole * wide, width_), {rows.rows % joined, rows.width, rows.width},
            output);
    for (int32_t j = 0; j < rows.width; ++j) {
      if (out[j] != INT32_MAX) out[j] += whole * joined;
    }
    Scratch<kWidestJoined> targets;
    int32_t found[kWidestJoined];
    kernels::copyRows(advance(targets_, output, width_), 0, joined, 1, rows.width, width_,
                      targets.bytes);
    locate_.columns(values, {whole, wide, wide}, targets.bytes, found);
    for (int32_t j = 0; j < wide; ++j) {
      int32_t& lowest = out[j % rows.width];
      if (found[j] != INT32_MAX) lowest = std::min(lowest, found[j] * joined + j / rows.width);
    }
  }

 private:
  const kernels::Locate& locate_;
  int32_t width_;
  const void* targets_;
  int32_t* out_;
};

}  // namespace

void fillWith(double value, DType dtype, int32_t count, void* out) {
  double from[4] = {value};
  uint64_t item = 0;
  if (dtype == DType::Float64) {
    item = std::bit_cast<uint64_t>(value);
  } else if (value != 0) {
    kernels::convert(DType::Float64, from, 1, dtype, &item);
  }
  kernels::fillItems(item, count, widthOf(dtype), out);
}

void foldTile(const Tile& tile, const kernels::Fold& fold, Value leaf, void* totals,
              const void* centers) {
  fillWith(fold.identity, fold.total, tile.outputs, totals);
  continueTile(tile, fold, leaf, totals, centers);
}

void continueTile(const Tile& tile, const kernels::Fold& fold, Value leaf, void* totals,
                  const void* centers) {
  Folder folder(fold, leaf->dtype, centers, totals);
  visitTile(tile, leaf, folder);
}

void countTile(const Tile& tile, Value valid, double* counts) {
  if (valid != nullptr) {
    foldTile(tile, kernels::sumFold(DType::Uint8), valid, counts);
    return;
  }
  fillWith(std::max(tile.valuesEach(), 0), DType::Float64, tile.outputs, counts);
  if (tile.valuesEach() >= 0) return;
  for (const Piece& piece : tile.pieces) {
    if (piece.splits != nullptr) {
      kernels::addLengths(piece.splits, piece.batches, counts + piece.output);
    } else {
      kernels::addToEach(counts + piece.output, piece.rows, piece.batches * piece.width);
    }
  }
}

void locateTile(const Tile& tile, Value leaf, const void* targets, int32_t* out) {
  Locator locator(leaf->dtype, targets, out);
  visitTile(tile, leaf, locator);
}

}  // namespace deckle
