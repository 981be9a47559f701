#include <cstring>

#include "bindings/codec.h"
#include "bindings/format.h"

namespace deckle::bindings {

Reader::Reader(int32_t* message) : next_(message + 2) {
  const int32_t* table = message + message[0];
  blocks_.reserve(message[1]);
  for (int32_t i = 0; i < message[1]; ++i, table += 2) {
    blocks_.push_back(
        {.data = reinterpret_cast<std::byte*>(table[0]), .bytes = table[1], .index = i});
  }
}

void Reader::expect(Tag tag) {
  if (*next_++ != static_cast<int32_t>(tag)) invalid("an argument is missing or of the wrong kind");
}

bool Reader::skipNone() {
  if (*next_ != static_cast<int32_t>(Tag::None)) return false;
  ++next_;
  return true;
}

void Reader::read(int32_t& number) {
  expect(Tag::Integer);
  number = *next_++;
}

void Reader::read(double& number) {
  if (*next_ == static_cast<int32_t>(Tag::Integer)) {
    number = next_[1];
    next_ += 2;
    return;
  }
  expect(Tag::Real);
  std::memcpy(&number, next_, sizeof(number));
  next_ += 2;
}

void Reader::read(Value& column) {
  expect(Tag::Column);
  column = readColumn();
}

Buffer Reader::readBuffer() {
  const int32_t source = *next_++;
  const int32_t bytes = *next_++;
  if (source != kInlineBuffer) return {blocks_[source].data + *next_++, bytes, &blocks_[source]};
  next_ += paddingBefore(static_cast<int32_t>(reinterpret_cast<uintptr_t>(next_) / 4));
  return {reinterpret_cast<std::byte*>(std::exchange(next_, next_ + wordsFor(bytes))), bytes};
}

Value Reader::readColumn() {
  const int32_t header = *next_++;
  Column* column = make(Column{.kind = static_cast<Kind>(header & kKindMask),
                               .dtype = static_cast<DType>(header >> kTypeShift),
                               .plain = (header & kIsPlain) != 0,
                               .count = *next_++});
  if ((header & kHasValid) != 0) column->valid = readBuffer();
  switch (column->kind) {
    case Kind::Leaf:
      if (isBytes(column->dtype)) column->splits = readBuffer();
      if (column->dtype != DType::Null) column->data = readBuffer();
      break;
    case Kind::Uniform:
      column->size = *next_++;
      column->child = readColumn();
      break;
    case Kind::Ragged:
      column->splits = readBuffer();
      column->child = readColumn();
      break;
    case Kind::Record: {
      List<Field> fields(*next_++);
      for (Field& field : fields) {
        field.name = static_cast<FieldName>(*next_++);
        field.value = readColumn();
      }
      return makeRecord(column->count, fields, column->valid);
    }
  }
  return column;
}

}  // namespace deckle::bindings
