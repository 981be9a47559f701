#include "bindings/expose.h"
#include "ops/order/order.h"

namespace deckle::bindings {

EMSCRIPTEN_BINDINGS(order_ops) {
  expose<sortAlong>("sort");
  expose<argsortAlong>("argsort");
  expose<topK>("topK");
  expose<quantile>("quantile");
  expose<groupBy>("groupBy");
}

}  // namespace deckle::bindings
