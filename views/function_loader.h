// Reads a function of a trace: a large one on another thread, and a small one at once.
#pragma once

#include "views/worker.h"

namespace cglens::views {

class FunctionLoader {
public:
  /// The timeline is null if there is a fault.
  using Use = std::function<void(std::shared_ptr<const replay::Timeline>, const QString &fault)>;

  /// Takes the place of any earlier request.
  void load(const std::shared_ptr<const trace::Reader> &trace, trace::FunctionId function,
            const Use &use);
  void cancel() { worker_.cancel(); }
  bool isBusy() const { return worker_.isBusy(); }

private:
  Worker worker_;
};

} // namespace cglens::views
