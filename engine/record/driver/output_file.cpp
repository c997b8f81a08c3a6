#include "engine/record/driver/output_file.h"

#include "engine/record/driver/bad_input.h"

#include <llvm/Support/FileSystem.h>

#include <filesystem>

namespace cglens::record {

namespace fs = llvm::sys::fs;

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_.empty())
    return;
  std::error_code fault;
  if (path_ == "-" || (fs::exists(path_) && !fs::is_regular_file(path_))) {
    stream_ = std::make_unique<llvm::raw_fd_ostream>(path_, fault, fs::CD_OpenExisting);
    require(fault);
    return;
  }
  if (fs::exists(path_)) {
    path_ = std::filesystem::canonical(path_); // A link stays a link.
    require(fs::access(path_, fs::AccessMode::Write));
  }
  // Not by LLVM's TempFile, which would put LLVM's handlers of signals in the place of ours.
  llvm::SmallString<128> trial;
  require(fs::createUniqueFile(path_ + ".%%%%%%", trial));
  require(fs::remove(trial));
}

OutputFile::~OutputFile() = default;

void OutputFile::require(std::error_code fault) const {
  if (fault)
    throw BadInput("cannot write " + path_ + ": " + fault.message());
}

void OutputFile::write(llvm::StringRef contents) {
  if (stream_) {
    (*stream_ << contents).flush();
    const std::error_code fault = stream_->error();
    stream_->clear_error();
    require(fault);
  } else if (!path_.empty()) {
    require(llvm::errorToErrorCode(llvm::writeToOutput(path_, [&](llvm::raw_ostream &out) {
      out << contents;
      return llvm::Error::success();
    })));
  }
}

} // namespace cglens::record
