// The lists that a .bsp file is made of.
#pragma once

#include "compiler/import/quake/quake_source.hpp"
#include "compiler/support/bytes.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {

// A row of four-byte words.
struct Row {
  std::string_view bytes;

  template <class T = int32_t>
  T word(size_t index) const {
    std::string_view rest = bytes.substr(4 * index);
    return take_number<T>(rest);
  }
  Point point() const { return {word<float>(0), word<float>(1), word<float>(2)}; }
};

class Lump {
 public:
  Lump(std::string_view file, size_t index, std::string name, size_t row_bytes)
      : name_(std::move(name)), row_bytes_(row_bytes) {
    const auto offset = Row{file}.word<uint32_t>(2 + 2 * index);
    const auto size = Row{file}.word<uint32_t>(3 + 2 * index);
    if (uint64_t{offset} + size > file.size())
      throw Error("the file is cut short or damaged: its " + name_ + " run past its end");
    if (size % row_bytes != 0) throw Error("the file is damaged: its " + name_ + " end midway");
    bytes_ = file.substr(offset, size);
  }

  std::string_view bytes() const { return bytes_; }
  int64_t size() const { return static_cast<int64_t>(bytes_.size() / row_bytes_); }

  Row operator[](int64_t index) const {
    if (index < 0 || index >= size()) {
      throw Error("the file is damaged: it refers to number " + std::to_string(index) + " of its " +
                  std::to_string(size()) + " " + name_);
    }
    return {bytes_.substr(static_cast<size_t>(index) * row_bytes_, row_bytes_)};
  }

 private:
  std::string name_;
  size_t row_bytes_;
  std::string_view bytes_;
};

}  // namespace fpssim::quake
