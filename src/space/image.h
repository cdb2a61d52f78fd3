// A `Space` at one moment. Bodies are kept in pages, and images share the pages that have not changed.
#pragma once

#include "space/space.h"

namespace sidle::detail {

struct Page {
  std::vector<Record> records;
  std::vector<Memory> memories;  ///< No longer than it needs to be.

  [[nodiscard]] Memory memory(std::size_t i) const { return i < memories.size() ? memories[i] : Memory{}; }
};

struct TerrainImage {
  std::shared_ptr<const TerrainSource> source;
  std::shared_ptr<const CellEdits> edits;
};

struct SpaceImage {
  [[nodiscard]] const Record& operator[](Index body) const {
    return pages[body / page_size]->records[body % page_size];
  }

  Index slot_count = 0;
  std::vector<std::shared_ptr<const Page>> pages;
  std::map<Index, TerrainImage> terrains;
  std::vector<Index> free_slots;
  std::uint64_t next_serial = 0;
  bool news_wanted = false;
  bool news_of_walls = false;
  std::vector<Index> news;
};

}  // namespace sidle::detail
