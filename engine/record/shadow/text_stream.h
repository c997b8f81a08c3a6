// A stream for one line of LLVM's printing. Unlike LLVM's own string streams it has a buffer, so a
// token costs no call.
#pragma once

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/raw_ostream.h>

#include <array>

namespace cglens::record {

class TextStream final : public llvm::raw_ostream {
public:
  TextStream() { SetBuffer(buffer_.data(), buffer_.size()); }
  TextStream(const TextStream &) = delete;
  TextStream &operator=(const TextStream &) = delete;
  ~TextStream() override { flush(); }

  /// Good until the next write.
  llvm::StringRef text() {
    if (spilled_.empty())
      return {buffer_.data(), GetNumBytesInBuffer()};
    flush();
    return spilled_;
  }

private:
  void write_impl(const char *data, std::size_t size) override {
    spilled_.append(data, data + size);
  }
  std::uint64_t current_pos() const override { return spilled_.size(); }

  std::array<char, 512> buffer_;
  llvm::SmallString<512> spilled_;
};

} // namespace cglens::record
