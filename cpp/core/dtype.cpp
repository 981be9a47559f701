#include "core/dtype.h"

namespace deckle {

const char* nameOf(DType type) {
  static constexpr const char* kNames[] = {"bool",    "int8",      "uint8",  "int16",   "uint16",
                                           "int32",   "uint32",    "int64",  "uint64",  "float32",
                                           "float64", "timestamp", "string", "variant", "null"};
  return kNames[static_cast<int>(type)];
}

DType promote(DType a, DType b) {
  if (a == b || b == DType::Bool) return a;
  if (a == DType::Bool) return b;
  if (isFloat(a) != isFloat(b)) return isFloat(a) ? a : b;
  if (isFloat(a) || isSigned(a) == isSigned(b)) return widthOf(a) > widthOf(b) ? a : b;

  const DType withSign = isSigned(a) ? a : b;
  const DType withoutSign = isSigned(a) ? b : a;
  if (widthOf(withSign) > widthOf(withoutSign)) return withSign;
  switch (withoutSign) {
    case DType::Uint8:
      return DType::Int16;
    case DType::Uint16:
      return DType::Int32;
    case DType::Uint32:
      return DType::Int64;
    default:
      return DType::Float64;
  }
}

}  // namespace deckle
