#include "engine/input/file_stream.h"

#include <system_error>

namespace cglens::input {

FileStream::FileStream(const std::string &path)
    : name_(path == StandardInput ? "standard input" : path),
      file_(gzopen(path == StandardInput ? "/dev/stdin" : path.c_str(), "rbe"), gzclose) {
  if (!file_)
    throw Unreadable("cannot read " + name_ + ": " + std::generic_category().message(errno));
}

bool FileStream::readInto(std::string &text, unsigned most) {
  const std::size_t had = text.size();
  text.resize(had + most);
  const int count = gzread(file_.get(), text.data() + had, most);
  const int systemFault = errno;
  int fault = Z_OK;
  gzerror(file_.get(), &fault);
  text.resize(had + static_cast<std::size_t>(std::max(count, 0)));
  if (count <= 0 && fault != Z_OK)
    throw Unreadable("cannot read " + name_ + ": " +
                     (fault == Z_ERRNO ? std::generic_category().message(systemFault)
                                       : "its gzip data is damaged or cut short"));
  return count > 0;
}

bool FileStream::isPacked() const { return gzdirect(file_.get()) == 0; }

} // namespace cglens::input
