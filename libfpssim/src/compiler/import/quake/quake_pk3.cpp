#include <zip.h>

#include <memory>

#include "compiler/import/quake/quake_formats.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using MapIndex = std::map<std::string, zip_uint64_t>;

Archive open_archive(const std::string& path) {
  // This also refuses what is missing or no plain file, in the usual words.
  if (File::open(path).size() == 0) throw Error("the file is empty");
  int code = 0;
  Archive archive(zip_open(path.c_str(), ZIP_RDONLY, &code), zip_discard);
  if (archive) return archive;
  if (code == ZIP_ER_NOZIP) throw Error("this is not a zip archive, or it is cut short");
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  throw Error("the archive cannot be read: " + cause);
}

// "maps/Arena.bsp" is "arena".
std::string map_name(std::string_view path) {
  std::string name = lower_case(path);
  if (name.starts_with("maps/")) name.erase(0, 5);
  if (name.ends_with(".bsp")) name.resize(name.size() - 4);
  return name;
}

MapIndex list_maps(zip_t* archive) {
  MapIndex maps;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
  for (zip_uint64_t i = 0; i < count; ++i) {
    const char* path = zip_get_name(archive, i, 0);
    if (path != nullptr && lower_case(path).ends_with(".bsp")) maps.emplace(map_name(path), i);
  }
  if (maps.empty()) throw Error("the archive holds no .bsp map");
  return maps;
}

zip_uint64_t choose_map(const MapIndex& maps, const std::optional<std::string>& wanted) {
  if (!wanted && maps.size() == 1) return maps.begin()->second;
  std::vector<std::string_view> names;
  std::string listed;
  constexpr size_t max_listed = 4000;
  for (const auto& [name, index] : maps) {
    if (wanted && name == map_name(*wanted)) return index;
    names.emplace_back(name);
    if (listed.size() < max_listed) listed += (listed.empty() ? "" : ", ") + printable(name);
  }
  if (listed.size() >= max_listed) listed += ", ...";
  if (wanted)
    throw Error("it has no map " + in_quotes(*wanted) + "; " + suggestion(*wanted, names));
  throw Error("it holds " + std::to_string(maps.size()) + R"( maps, so give "map": one of )" +
              listed);
}

std::string unpack(zip_t* archive, zip_uint64_t index) {
  const auto fail = [](const std::string& cause) {
    throw Error("it cannot be unpacked: " + cause);
  };
  zip_stat_t stat;
  if (zip_stat_index(archive, index, 0, &stat) != 0) fail(zip_strerror(archive));
  if (stat.size > max_map_bytes) {
    fail("its " + std::to_string(stat.size) + " bytes are past the limit of " +
         std::to_string(max_map_bytes));
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, index, 0),
                                                                zip_fclose);
  if (!file) fail(zip_strerror(archive));
  // Asking for one byte more shows a false size, and has the checksum tested.
  std::string bytes(stat.size + 1, '\0');
  const zip_int64_t count = zip_fread(file.get(), bytes.data(), bytes.size());
  if (count < 0 || zip_fread(file.get(), &bytes.back(), 1) < 0) fail(zip_file_strerror(file.get()));
  if (static_cast<zip_uint64_t>(count) != stat.size) fail("its size is not what the archive says");
  bytes.pop_back();
  return bytes;
}

}  // namespace

void add_packed_files(PackedFiles& files, const std::string& archive_path) {
  const std::shared_ptr<zip_t> archive = open_archive(archive_path);
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  for (zip_uint64_t i = 0; i < count; ++i) {
    if (const char* path = zip_get_name(archive.get(), i, 0))
      files[lower_case(path)] = [archive, i] { return unpack(archive.get(), i); };
  }
}

PackedMap unpack_map(const std::string& path, const std::optional<std::string>& wanted) {
  const Archive archive = open_archive(path);
  const zip_uint64_t index = choose_map(list_maps(archive.get()), wanted);
  const std::string name = printable(zip_get_name(archive.get(), index, 0));
  return {name,
          with_error_context(name, Fault::input, [&] { return unpack(archive.get(), index); })};
}

}  // namespace fpssim::quake
